import { Type } from "typebox";
import { defineFeatureContract } from "openclaw/plugin-sdk/feature-contract";

export const contract = defineFeatureContract({
  pluginId: "feature-plugin",
  operations: {
    count: {
      kind: "query",
      description: "Count the jars.",
      input: Type.Object({}),
      output: Type.Integer(),
      tool: { name: "pantry_count", label: "Count jars" },
    },
    add: {
      kind: "action",
      description: "Add a jar.",
      input: Type.Object({ jar: Type.String() }),
      output: Type.Integer(),
      tool: { name: "pantry_add", optional: true },
    },
    clear: { kind: "action", description: "Empty the pantry.", input: Type.Object({}), output: Type.Integer() },
  },
  events: { changed: Type.Object({ jars: Type.Integer() }) },
});
