import { call } from "../bridge.ts";
import { noteHostConfig } from "./reads.ts";

let config: unknown;

/** Fetched when first read: it has an entry for every plugin, so handing it to each would cost their number squared. */
export function hostConfig(): unknown {
  config ??= call("gateway.config");
  return config;
}

/** The same, for the plugin's own code. */
export function readHostConfig(): unknown {
  noteHostConfig();
  return hostConfig();
}
