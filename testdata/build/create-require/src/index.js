import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const require = createRequire(import.meta.url);
const { name, version } = require("../package.json");
const __dirname = dirname(fileURLToPath(import.meta.url));

const configSchema = {
  type: "object",
  properties: {
    agent: { default: `${name}/${version}` },
    greeting: { default: readFileSync(join(import.meta.dirname, "greeting.txt"), "utf8") },
    files: { default: [__dirname, import.meta.filename, require.resolve("../package.json")].map((file) => basename(file)) },
  },
};

export default defineToolPlugin({
  id: "create-require",
  name: "Create Require",
  description: "A test plugin.",
  configSchema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
