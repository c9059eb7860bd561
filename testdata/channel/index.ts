// Prints each call that the SDK makes for it, so that a test can tell what a registration mode does.
import { defineChannelPluginEntry } from "openclaw/plugin-sdk/channel-core";

const entry = defineChannelPluginEntry({
  id: "pigeon",
  name: "Pigeon",
  description: "Messages by carrier pigeon",
  plugin: {
    id: "pigeon",
    meta: { id: "pigeon", label: "Pigeon", selectionLabel: "Pigeon", docsPath: "/channels/pigeon", blurb: "Slow and sure" },
    capabilities: { chatTypes: ["direct"] },
    config: { listAccountIds: () => ["loft"], resolveAccount: () => ({ accountId: "loft" }) },
  },
  setRuntime: () => calls.push("setRuntime"),
  registerCliMetadata: () => calls.push("registerCliMetadata"),
  registerFull: () => calls.push("registerFull"),
});

const calls: string[] = [];

export default {
  ...entry,
  register(api) {
    const registerChannel = (channel: unknown): void => {
      calls.push("registerChannel");
      api.registerChannel(channel);
    };
    entry.register({ ...api, registerChannel });
    console.log(`${api.registrationMode}: ${calls.sort().join(" ")}`);
  },
};
