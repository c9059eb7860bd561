// The channels that this runtime's plugin has registered, where the SDK would ask the host's registry.
import { isObject } from "../plugin/metadata.ts";
import { channels } from "../plugin/schemas.ts";
import type { Channel, Outbound } from "./types.ts";

interface Snapshot {
  registry: { channels: { plugin: Channel }[] };
  version: number;
}

let snapshot: Snapshot | undefined;

/** The SDK caches by the snapshot's identity. */
export function registrySnapshot(): Snapshot {
  if (snapshot?.version !== channels.length) {
    const entries = channels.map((given) => ({ plugin: (isObject(given.plugin) ? given.plugin : given) as unknown as Channel }));
    snapshot = { registry: { channels: entries }, version: channels.length };
  }
  return snapshot;
}

/** The first that was registered, which is the full copy's. */
export function findChannel(id: string): Channel | undefined {
  return registrySnapshot().registry.channels.find(({ plugin }) => String(plugin.id).trim() === id)?.plugin;
}

export function channelNamed(id: string): Channel {
  const channel = findChannel(id);
  if (!channel) throw new Error(`this plugin has not registered the channel ${id}, and here a plugin reaches only its own`);
  return channel;
}

export function loadChannelOutboundAdapter(id: string): Outbound | undefined {
  return findChannel(id)?.outbound;
}
