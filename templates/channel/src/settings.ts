import type { ChannelPlugin, OpenClawConfig } from "openclaw/plugin-sdk/channel-core";

export interface Account {
  accountId: string;
  enabled: boolean;
  file: string;
}

function section(config: OpenClawConfig): Partial<Account> | undefined {
  return config.channels?.["plugin-id"];
}

export function resolveAccount(config: OpenClawConfig): Account {
  const { enabled = true, file = "plugin-id/outbox.jsonl" } = section(config) ?? {};
  return { accountId: "default", enabled, file };
}

export const settings: ChannelPlugin<Account> = {
  id: "plugin-id",
  meta: {
    id: "plugin-id",
    label: "Plugin Name",
    selectionLabel: "Plugin Name",
    docsPath: "/channels/plugin-id",
    blurb: "Delivers the agent's messages to a file.",
  },
  capabilities: { chatTypes: ["direct"] },
  configSchema: {
    schema: {
      type: "object",
      properties: {
        enabled: { type: "boolean" },
        file: { type: "string", minLength: 1, description: "Where messages go, from OpenClaw's state folder." },
      },
      additionalProperties: false,
    },
  },
  config: {
    listAccountIds: (config) => (section(config) ? ["default"] : []),
    resolveAccount,
    isEnabled: (account) => account.enabled,
    isConfigured: (_account, config) => section(config) !== undefined,
  },
  setup: {
    applyAccountConfig: ({ cfg }) => ({
      ...cfg,
      channels: { ...cfg.channels, "plugin-id": { ...section(cfg), enabled: true } },
    }),
  },
};
