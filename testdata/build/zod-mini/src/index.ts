import * as z from "zod/mini";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const Config = z.object({
  name: z.string().check(z.minLength(1), z.maxLength(40)),
  port: z._default(z.int().check(z.gte(1), z.lte(65535)), 8080),
  aliases: z.optional(z.array(z.string())),
});

export default defineToolPlugin({
  id: "zod-mini",
  name: "Zod Mini",
  description: "A test plugin.",
  configSchema: z.toJSONSchema(Config),
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
