import { buildJsonPluginConfigSchema, definePluginEntry } from "openclaw/plugin-sdk/plugin-entry";
import { maskTokens } from "./tokens.ts";

interface Config {
  blockedTools?: string[];
}

export default definePluginEntry({
  id: "plugin-id",
  name: "Plugin Name",
  description: "Blocks chosen tools and masks access tokens in outgoing messages.",
  configSchema: buildJsonPluginConfigSchema({
    type: "object",
    properties: {
      blockedTools: { type: "array", items: { type: "string" }, description: "Tools that the agent may not call." },
    },
    additionalProperties: false,
  }),
  register(api) {
    const { blockedTools = [] }: Config = api.pluginConfig ?? {};

    api.on("before_tool_call", ({ toolName }) => {
      if (!blockedTools.includes(toolName)) return undefined;
      return { block: true, blockReason: `The operator has blocked ${toolName}.` };
    });

    // Of all the handlers that return content, the last wins, and a low priority runs late.
    api.on(
      "message_sending",
      ({ content }) => {
        const masked = maskTokens(content);
        return masked === content ? undefined : { content: masked };
      },
      { priority: -100 },
    );
  },
});
