import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const names: string[] = [];

function exposed(prefix: string) {
  return (_target: object, method: string): void => {
    names.push(`${prefix}_${method}`);
  };
}

export class Calendar {
  @exposed("calendar")
  list(): void {}

  @exposed("calendar")
  book(): void {}
}

export default defineToolPlugin({
  id: "decorators",
  name: "Decorators",
  description: "A test plugin.",
  tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
});
