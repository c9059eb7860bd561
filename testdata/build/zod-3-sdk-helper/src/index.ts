import { z } from "zod3";
import { buildPluginConfigSchema } from "openclaw/plugin-sdk/core";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

// The helper cannot convert a zod 3 schema, and answers with one that allows anything.
const config = buildPluginConfigSchema(z.object({ token: z.string() }));

export default defineToolPlugin({
  id: "zod-3-sdk-helper",
  name: "Zod 3 Sdk Helper",
  description: "A test plugin.",
  configSchema: config.jsonSchema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
