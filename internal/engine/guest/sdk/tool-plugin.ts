import { type Fields, isObject } from "../plugin/metadata.ts";
import { buildJsonPluginConfigSchema } from "./config-schema.ts";
import { type Api, definePluginEntry, type EntryDefinition, given } from "./plugin-entry.ts";
import { jsonResult, textResult, type ToolResult } from "./tool-results.ts";

interface Tool extends Fields {
  name: string;
  optional?: boolean;
  execute?: (params: unknown, config: Fields, context: object) => unknown;
  factory?: (context: object) => unknown;
}

interface ToolPlugin extends Fields {
  tools(tool: (definition: Tool) => Tool): Iterable<Tool>;
}

export const toolPluginMetadataSymbol = Symbol.for("openclaw.plugin-sdk.tool-plugin.metadata");

export function withMetadata(entry: EntryDefinition, metadata: Fields): EntryDefinition {
  const { id, name, description } = entry;
  return Object.defineProperty(entry, toolPluginMetadataSymbol, { value: { id, name, description, ...metadata } });
}

export function getToolPluginMetadata(entry: unknown): Fields | undefined {
  const metadata = isObject(entry) ? entry[toolPluginMetadataSymbol] : undefined;
  return isObject(metadata) ? metadata : undefined;
}

export function defineToolPlugin(plugin: ToolPlugin): EntryDefinition {
  const configSchema = buildJsonPluginConfigSchema(plugin.configSchema ?? { type: "object", properties: {}, additionalProperties: false });
  const tools = [...plugin.tools(completeTool)];
  const { id, name, description } = plugin;
  const register = (api: Api): void => {
    const config = api.pluginConfig ?? {};
    for (const tool of tools) registerTool(api, config, tool);
  };
  return withMetadata(definePluginEntry({ id, name, description, configSchema, register }), {
    activation: plugin.activation ?? { onStartup: true },
    configSchema: configSchema.jsonSchema,
    tools: tools.map((tool) => ({ ...signature(tool), ...optionality(tool) })),
  });
}

function completeTool({ name, label, description, parameters, outputSchema, optional, execute, factory }: Tool): Tool {
  return { name, label: label ?? name, description, parameters, outputSchema, optional: optional === true, execute, factory };
}

function signature(tool: Tool): Fields {
  const { name, label, description, parameters } = tool;
  return { name, label, description, parameters, ...given(tool, "outputSchema") };
}

export function optionality(tool: { optional?: unknown }): { optional: true } | undefined {
  return tool.optional ? { optional: true } : undefined;
}

function registerTool(api: Api, config: Fields, tool: Tool): void {
  const { name, execute, factory } = tool;
  if (factory) return api.registerTool((toolContext: unknown) => factory({ api, config, toolContext }), { name, ...optionality(tool) });
  if (!execute) throw new Error(`tool plugin tool ${name} must define execute or factory`);
  const run = async (toolCallId: string, params: unknown, signal: unknown, onUpdate: unknown): Promise<ToolResult> => {
    const value = await execute(params, config, { api, signal, toolCallId, onUpdate });
    return typeof value === "string" ? textResult(value, value) : jsonResult(value);
  };
  api.registerTool({ ...signature(tool), execute: run }, optionality(tool));
}
