import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const text = (description: string, pattern?: RegExp) => ({ type: "string", description, pattern: pattern?.source });
const configSchema = Object.freeze({
  type: "object",
  required: ["shelf"],
  properties: {
    shelf: text("A shelf mark.", /^[A-Z]{2}\/\d+$/),
    note: text("Free text."),
    depth: { type: ["integer", "null"], default: null, maximum: Number.MAX_SAFE_INTEGER },
    copies: { $ref: "#/$defs/count" },
  },
  $defs: { count: { type: "integer", minimum: 0, examples: [1, undefined, 3] } },
  validate() {},
} as const);

export default defineToolPlugin({
  id: "plain-schema",
  name: "Plain Schema",
  description: "A test plugin.",
  configSchema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
