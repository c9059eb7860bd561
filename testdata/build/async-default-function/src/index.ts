import { readFile } from "node:fs/promises";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

export default async function create() {
  const names: string[] = JSON.parse(await readFile(new URL("./names.json", import.meta.url), "utf8"));
  const { description } = await import("./about.js");
  await new Promise((resolve) => setTimeout(resolve, 1));
  return defineToolPlugin({
    id: "async-default-function",
    name: "Async Default Function",
    description,
    tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
  });
}
