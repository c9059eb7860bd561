// Puts Node's own modules under the session's confinement. Node's permission model would not do: it follows links out of
// what it allows, leaves the network and SQLite open, and refuses fsync everywhere.
import { call } from "../bridge.ts";
import { guardFiles } from "./files.ts";
import { mockNetwork } from "./mocks.ts";
import { refuseNetwork, watchNetwork } from "./network.ts";
import { refusePrograms } from "./programs.ts";
import { builtin } from "./replace.ts";
import { watchRequests } from "./requests.ts";

export function installGuards(): void {
  const { hidesHome, isolates, watches, hooksRequests, mocks, keepsBodies } = call<Record<string, boolean>>("guard.policy");
  if (hidesHome) guardFiles();
  if (isolates) {
    refuseNetwork();
    refusePrograms();
  } else if (watches) watchNetwork();
  if (hooksRequests) watchRequests(keepsBodies);
  if (mocks) mockNetwork();
  if (hidesHome || mocks) builtin("module").syncBuiltinESMExports();
}
