import { z } from "zod";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const Config = z.strictObject({
  endpoint: z.url().describe("Where to send readings."),
  owner: z.email().optional(),
  device: z.uuid().optional(),
  since: z.iso.datetime().optional(),
  interval: z.number().int().positive().max(3600).default(60),
  mode: z.enum(["push", "poll"]).default("poll"),
  tags: z.record(z.string(), z.string()).optional(),
  auth: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("none") }),
    z.object({ kind: z.literal("token"), token: z.string().min(8).regex(/^[\w-]+$/) }),
  ]),
});

export default defineToolPlugin({
  id: "zod-json-schema",
  name: "Zod Json Schema",
  description: "A test plugin.",
  configSchema: z.toJSONSchema(Config, { io: "input" }),
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
