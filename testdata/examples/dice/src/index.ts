// Its schemas are plain objects, so it builds with nothing installed.
import { randomInt } from "node:crypto";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

export default defineToolPlugin({
  id: "dice",
  name: "Dice",
  description: "Rolls dice for the agent.",
  configSchema: {
    type: "object",
    properties: { sides: { type: "integer", minimum: 2, default: 6, description: "Sides of each die." } },
    additionalProperties: false,
  },
  tools: (tool) => [
    tool({
      name: "roll_dice",
      description: "Roll some dice and add them up.",
      parameters: {
        type: "object",
        properties: { count: { type: "integer", minimum: 1, maximum: 100 } },
        required: ["count"],
      },
      execute({ count }: { count: number }, { sides }: { sides: number }) {
        const rolls = Array.from({ length: count }, () => randomInt(1, sides + 1));
        return { rolls, total: rolls.reduce((sum, roll) => sum + roll, 0) };
      },
    }),
  ],
});
