import { z } from "zod/v3";
import { zodToJsonSchema } from "zod-to-json-schema";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const Address = z.object({ host: z.string(), port: z.number().int().default(25) });
const Config = z.object({ primary: Address, fallback: Address.optional(), from: z.string().email() }).strict();

export default defineToolPlugin({
  id: "zod-3",
  name: "Zod 3",
  description: "A test plugin.",
  configSchema: zodToJsonSchema(Config),
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
