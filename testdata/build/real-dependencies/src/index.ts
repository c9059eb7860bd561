import { readFileSync } from "node:fs";
import ms from "ms";
import { parse } from "yaml";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const { names, schema } = parse(readFileSync(new URL("../plugin.yaml", import.meta.url), "utf8"));
schema.properties.timeout.default = ms("1.5h");

export default defineToolPlugin({
  id: "real-dependencies",
  name: "Real Dependencies",
  description: `Polls every ${ms(120_000, { long: true })}.`,
  configSchema: schema,
  tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
});
