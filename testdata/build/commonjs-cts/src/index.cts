import sdk = require("openclaw/plugin-sdk/tool-plugin");
import schema = require("./schema.cjs");

const { defineToolPlugin } = sdk;

export = defineToolPlugin({
  id: "commonjs-cts",
  name: "Commonjs Cts",
  description: "A test plugin.",
  configSchema: schema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
