export const settings = {
  id: "channel",
  meta: { id: "channel", label: "Channel", selectionLabel: "Channel", docsPath: "/channels/channel", blurb: "Keeps its contracts." },
  capabilities: { chatTypes: ["direct"], polls: true },
  config: {
    listAccountIds: (cfg) => Object.keys(cfg.channels?.channel?.accounts ?? {}),
    resolveAccount: (cfg, accountId) => ({ accountId }),
  },
};
