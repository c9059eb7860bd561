// The SDK helpers that we implement. The catalog says which subpaths export each name.
export { defineBundledChannelEntry, defineBundledChannelSetupEntry, loadBundledEntryExportSync } from "./bundled-channel.ts";
export { defineChannelPluginEntry, defineSetupPluginEntry, emptyChannelConfigSchema } from "./channel-entry.ts";
export { buildJsonPluginConfigSchema, buildPluginConfigSchema, emptyPluginConfigSchema } from "./config-schema.ts";
export { runDetachedWebhookWork } from "./detached-work.ts";
export { defineFeatureContract, defineFeaturePlugin } from "./feature-plugin.ts";
export { definePluginEntry } from "./plugin-entry.ts";
export { WorkerProviderError } from "./worker-error.ts";
export { createPluginRuntimeStore } from "./runtime-store.ts";
export { registerSessionDiscussionProvider } from "./session-discussion.ts";
export { optionalStringEnum, stringEnum } from "./string-enum.ts";
export { defineToolPlugin, getToolPluginMetadata, toolPluginMetadataSymbol } from "./tool-plugin.ts";
export { jsonResult, textResult } from "./tool-results.ts";
