import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import { description } from "../package.json";
import schema from "./schema.json" with { type: "json" };
import stations from "./stations.json";

const configSchema = { ...schema, properties: { ...schema.properties, station: { enum: stations } } };

export default defineToolPlugin({
  id: "json-imports",
  name: "Json Imports",
  description,
  configSchema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
