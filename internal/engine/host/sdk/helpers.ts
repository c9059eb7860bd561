// The SDK helpers that we implement. The catalog says which subpaths export each name.
export { buildJsonPluginConfigSchema, buildPluginConfigSchema, emptyPluginConfigSchema } from "./config-schema.ts";
export { defineFeatureContract, defineFeaturePlugin } from "./feature-plugin.ts";
export { definePluginEntry } from "./plugin-entry.ts";
export { defineToolPlugin, getToolPluginMetadata, toolPluginMetadataSymbol } from "./tool-plugin.ts";
export { jsonResult, textResult } from "./tool-results.ts";
