import { Type } from "typebox";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import { languages } from "./languages.mjs";
import { fallback } from "./fallback.ts";

export default defineToolPlugin({
  id: "module-mts",
  name: "Module Mts",
  description: "A test plugin.",
  configSchema: Type.Object({ language: Type.Enum(languages, { default: fallback }) }),
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
