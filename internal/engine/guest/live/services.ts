// The services that Go offers by name: see apiServices in internal/host.
import { call } from "../bridge.ts";
import { hold, release } from "./held.ts";
import { decode, type Encoded } from "./invoke.ts";
import { isLive } from "./mode.ts";
import { task } from "./tasks.ts";

export const services = (isLive && call<Record<string, { async: boolean }> | null>("service.list")) || {};

/** Returns a promise if the service is async. */
export function callService(name: string, ...args: unknown[]): unknown {
  const ref = { held: hold(args) };
  const request = { name, args, ref };
  if (services[name]?.async) return task<Encoded>("service", request).then(decode).finally(() => release(ref));
  try {
    return decode(call<Encoded>("service", request));
  } finally {
    release(ref);
  }
}
