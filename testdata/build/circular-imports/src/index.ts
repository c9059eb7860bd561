import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import { names } from "./registry.js";

export default defineToolPlugin({
  id: "circular-imports",
  name: "Circular Imports",
  description: "A test plugin.",
  tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
});
