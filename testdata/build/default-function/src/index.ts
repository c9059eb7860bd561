import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

export default () => defineToolPlugin({
  id: "default-function",
  name: "Default Function",
  description: "A test plugin.",
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
