import fs from "node:fs";
import path from "node:path";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

// The host's TypeScript loader offers the CommonJS names even in a package of type module.
const prompt: string = fs.readFileSync(path.resolve(__dirname, "../prompts/system.md"), "utf-8");
const { version } = require("../package.json");

const configSchema = {
  type: "object",
  properties: { prompt: { default: prompt }, version: { const: version }, folder: { const: path.basename(import.meta.dirname) } },
};

export default defineToolPlugin({
  id: "dirname-in-typescript",
  name: "Dirname In Typescript",
  description: "A test plugin.",
  configSchema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
