import { call } from "../bridge.ts";

let config: unknown;

/** Fetched when first read: it has an entry for every plugin, so handing it to each would cost their number squared. */
export function hostConfig(): unknown {
  config ??= call("gateway.config");
  return config;
}
