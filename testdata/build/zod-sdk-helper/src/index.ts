import { z } from "zod";
import { buildPluginConfigSchema } from "openclaw/plugin-sdk/plugin-entry";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const config = buildPluginConfigSchema(
  z.strictObject({
    apiKey: z.string().describe("The service's key."),
    limit: z.number().min(1).default(10),
    folder: z.string().transform((text) => text.trim()).optional(),
    since: z.date().optional(),
    weights: z.record(z.string(), z.number()).optional(),
    range: z.tuple([z.number(), z.number()]).optional(),
  }),
);

export default defineToolPlugin({
  id: "zod-sdk-helper",
  name: "Zod Sdk Helper",
  description: "A test plugin.",
  configSchema: config.jsonSchema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
