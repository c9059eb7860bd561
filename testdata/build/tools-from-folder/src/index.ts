import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const folder = fileURLToPath(new URL("../queries", import.meta.url));
const names = readdirSync(folder, { withFileTypes: true })
  .filter((entry) => entry.isFile() && path.extname(entry.name) === ".sql")
  .map((entry) => `query_${path.parse(entry.name).name}`);

const configSchema = {
  type: "object",
  properties: {
    all: { default: readdirSync(folder, { recursive: true }).map((file) => file.replaceAll(path.sep, "/")).sort() },
    bytes: { default: statSync(path.join(folder, "orders.sql")).size },
    customised: { default: existsSync(path.join(folder, "local.sql")) },
  },
};

export default defineToolPlugin({
  id: "tools-from-folder",
  name: "Tools From Folder",
  description: "A test plugin.",
  configSchema,
  tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
});
