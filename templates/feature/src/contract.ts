import { defineFeatureContract } from "openclaw/plugin-sdk/feature-contract";

const colour = { type: "string", pattern: "^#[0-9a-fA-F]{6}$", description: "A colour such as #1a2b3c." } as const;

export const contract = defineFeatureContract({
  pluginId: "plugin-id",
  operations: {
    contrast: {
      kind: "query",
      description: "Measure the WCAG contrast ratio of text on a background, and say whether it is readable.",
      input: {
        type: "object",
        properties: { text: colour, background: colour },
        required: ["text", "background"],
        additionalProperties: false,
      } as const,
      output: {
        type: "object",
        properties: { ratio: { type: "number" }, readable: { type: "boolean" } },
        required: ["ratio", "readable"],
      } as const,
      tool: { name: "plugin_id_contrast", label: "Colour contrast" },
    },
  },
  events: {},
});
