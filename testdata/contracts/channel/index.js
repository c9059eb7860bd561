// Keeps every contract of a channel. The tests make a faulty plugin of it by changing one piece of text.
import { defineChannelPluginEntry } from "openclaw/plugin-sdk/channel-core";
import { settings } from "./settings.js";

const aborted = (signal) => new Promise((resolve) => signal.addEventListener("abort", resolve));

export default defineChannelPluginEntry({
  id: "channel",
  name: "Channel",
  description: "Keeps its contracts.",
  plugin: {
    ...settings,
    gateway: {
      async startAccount({ abortSignal }) {
        const poll = setInterval(() => {}, 1000);
        await aborted(abortSignal);
        clearInterval(poll);
      },
    },
    actions: {
      describeMessageTool: ({ accountId }) => ({
        actions: ["send", "poll", "set-profile"],
        schema: { properties: { avatarUrl: { type: "string", description: `For ${accountId?.trim()}.` } } },
        mediaSourceParams: { "set-profile": ["avatarUrl"] },
      }),
      handleAction: async ({ action }) => (action === "set-profile" ? { content: [], details: {} } : null),
    },
    outbound: {
      deliveryMode: "direct",
      sendText: async () => ({ channel: "channel", messageId: "text" }),
      sendPoll: async () => ({ messageId: "poll" }),
    },
  },
  registerFull(api) {
    api.on("message_sent", () => {});
    api.registerInteractiveHandler({
      channel: "telegram",
      namespace: "pick",
      async handler({ callback, respond }) {
        await respond.clearButtons();
        return { submitText: `I pick ${callback.payload}` };
      },
    });
  },
});
