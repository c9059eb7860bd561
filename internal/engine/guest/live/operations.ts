import { hostModule } from "../modules/registry.ts";
import { operations } from "../operations.ts";
import type { LoadEntry } from "../plugin/metadata.ts";
import { ambient } from "../web/ambient.ts";
import { runCommandLine } from "./cli.ts";
import { follow, hold, release } from "./held.ts";
import { abort, invoke } from "./invoke.ts";
import { resume } from "./tasks.ts";

export interface Message {
  /** 0 if Go waits for no answer. */
  id: number;
  operation: string;
  request: never;
}

// bundle/seam.go makes some functions of the SDK call this.
Object.defineProperty(globalThis, "__openclawSeam", {
  value: (name: string, args: unknown[]): unknown => hostModule<Record<string, (...args: unknown[]) => unknown>>("channels/seam.ts")[name](...args),
});

type Operation = (request: never, load: LoadEntry) => unknown;

/** What Go can ask of a session that keeps running, besides what it can ask of any. */
const liveOperations: Record<string, Operation> = {
  abort: (scope: number): void => abort(scope),
  commandLine: (): unknown => ({ held: hold(runCommandLine) }),
  invoke: (request: Parameters<typeof invoke>[0]): unknown => invoke(request),
  ping: (): void => {},
  read: (ref: Parameters<typeof follow>[0]): unknown => follow(ref),
  release: (ref: Parameters<typeof release>[0]): void => release(ref),
  resume: (request: Parameters<typeof resume>[0]): void => resume(request),
  turn: (): Promise<void> => new Promise((resolve) => void ambient.setTimeout(resolve, 1)),
};

export function perform({ operation, request }: Message, load: LoadEntry): unknown {
  return ((operations as Record<string, Operation>)[operation] ?? liveOperations[operation])(request, load);
}
