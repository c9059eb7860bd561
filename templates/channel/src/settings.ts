import type { ChannelPlugin, OpenClawConfig } from "openclaw/plugin-sdk/channel-core";

export interface Account {
  accountId: string;
  enabled: boolean;
  file: string;
  allowFrom: string[];
}

function section(config: OpenClawConfig): Partial<Account> | undefined {
  return config.channels?.["plugin-id"];
}

export function resolveAccount(config: OpenClawConfig): Account {
  const { enabled = true, file = "plugin-id/outbox.jsonl", allowFrom = [] } = section(config) ?? {};
  return { accountId: "default", enabled, file, allowFrom };
}

export const settings: ChannelPlugin<Account> = {
  id: "plugin-id",
  meta: {
    id: "plugin-id",
    label: "Plugin Name",
    selectionLabel: "Plugin Name",
    docsPath: "/channels/plugin-id",
    blurb: "Takes messages over HTTP, and writes the replies to a file.",
  },
  capabilities: { chatTypes: ["direct"] },
  reload: { configPrefixes: ["channels.plugin-id"] },
  configSchema: {
    schema: {
      type: "object",
      properties: {
        enabled: { type: "boolean" },
        file: { type: "string", minLength: 1, description: "Where messages go, from OpenClaw's state folder." },
        allowFrom: { type: "array", items: { type: "string" }, description: "The senders who may talk to the agent." },
      },
      additionalProperties: false,
    },
  },
  config: {
    listAccountIds: (config) => (section(config) ? ["default"] : []),
    resolveAccount,
    resolveAllowFrom: ({ cfg }) => resolveAccount(cfg).allowFrom,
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
