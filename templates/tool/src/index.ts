import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import { convert, unitNames } from "./units.ts";

export default defineToolPlugin({
  id: "plugin-id",
  name: "Plugin Name",
  description: "Converts lengths and weights between units.",
  configSchema: {
    type: "object",
    properties: {
      decimals: { type: "integer", minimum: 0, maximum: 12, description: "Decimal places to round to." },
    },
    additionalProperties: false,
  } as const,
  tools: (tool) => [
    tool({
      name: "plugin_id_convert",
      label: "Convert units",
      description: "Convert a length or a weight to another unit.",
      parameters: {
        type: "object",
        properties: {
          value: { type: "number", description: "The amount to convert." },
          from: { type: "string", enum: unitNames },
          to: { type: "string", enum: unitNames },
        },
        required: ["value", "from", "to"],
        additionalProperties: false,
      } as const,
      outputSchema: {
        type: "object",
        properties: { value: { type: "number" }, unit: { type: "string" } },
        required: ["value", "unit"],
      } as const,
      execute: ({ value, from, to }, { decimals = 3 }) => ({
        value: Number(convert(value, from, to).toFixed(decimals)),
        unit: to,
      }),
    }),
  ],
});
