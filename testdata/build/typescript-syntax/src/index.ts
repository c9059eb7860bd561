import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import { Priority } from "./priority.js";

namespace Names {
  export const prefix = "desk";
  export namespace Verbs {
    export const all = ["open", "close"] as const;
  }
}

abstract class Action<T extends string> {
  declare readonly brand: T;
  static made = 0;
  static {
    this.made = 10;
  }
  constructor(
    protected readonly verb: T,
    public priority: Priority = Priority.Low | Priority.High,
  ) {
    Action.made++;
  }
  abstract get name(): string;
}

class DeskAction extends Action<string> {
  override get name(): string {
    return `${Names.prefix}_${this.verb}_${this.priority}`;
  }
}

const names = Names.Verbs.all.map((verb) => new DeskAction(verb)!.name) satisfies string[];
const configSchema = <object>{ type: "object", properties: { made: { const: Action.made } } };

export default defineToolPlugin({
  id: "typescript-syntax",
  name: "Typescript Syntax",
  description: "A test plugin.",
  configSchema,
  tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
});
