import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const names: string[] = [];

function open(name: string): Disposable {
  names.push(`open_${name}`);
  return { [Symbol.dispose]: () => void names.push(`close_${name}`) };
}

{
  using _index = open("index");
  using _table = open("table");
}

export default defineToolPlugin({
  id: "using-declaration",
  name: "Using Declaration",
  description: "A test plugin.",
  tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
});
