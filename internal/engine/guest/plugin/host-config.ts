import { call } from "../bridge.ts";
import { noteHostConfig } from "./reads.ts";

let config: unknown;

/** Fetched when first read: it has an entry for every plugin, so handing it to each would cost their number squared. */
export function hostConfig(): unknown {
  config ??= call("gateway.config");
  return config;
}

/** After an edit of the config's "channels". Whoever holds the old config keeps it. */
export function replaceChannels(channels: unknown): void {
  config = { ...(hostConfig() as object), channels: channels ?? undefined };
}

/** The same, for the plugin's own code. */
export function readHostConfig(): unknown {
  noteHostConfig();
  return hostConfig();
}

let snapshot: unknown;

/** api.config, which the host freezes. */
export function frozenHostConfig(): unknown {
  noteHostConfig();
  snapshot ??= deeplyFrozen(call("gateway.config"));
  return snapshot;
}

export function deeplyFrozen(value: unknown): unknown {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(deeplyFrozen);
  return Object.freeze(value);
}
