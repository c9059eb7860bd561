import type { ChannelPlugin } from "openclaw/plugin-sdk/channel-core";
import { listen } from "./inbox.ts";
import { deliver } from "./outbox.ts";
import { type Account, settings } from "./settings.ts";

export const channel: ChannelPlugin<Account> = {
  ...settings,
  // OpenClaw owns the one `message` tool. A channel says which of its actions work here.
  actions: { describeMessageTool: () => ({ actions: ["send"] }) },
  messaging: { targetResolver: { looksLikeId: (target) => target.trim() !== "", hint: "<recipient>" } },
  gateway: { startAccount: ({ cfg, account, abortSignal }) => listen(cfg, account, abortSignal) },
  outbound: {
    deliveryMode: "direct",
    async sendText({ cfg, to, text }) {
      const { id } = await deliver(cfg, to, text);
      return { channel: settings.id, messageId: id };
    },
  },
};
