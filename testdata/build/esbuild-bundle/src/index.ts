import { Type } from "typebox";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import defaults from "./defaults.cjs";

class Queue {
  static #limit = defaults.limit;
  static describe(): string {
    return `${this.name} of ${Queue.#limit}`;
  }
}

export default defineToolPlugin({
  id: "esbuild-bundle",
  name: "Esbuild Bundle",
  description: "A test plugin.",
  configSchema: Type.Object({ limit: Type.Integer({ description: Queue.describe() }) }),
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
