import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const names: string[] = [];

// With no tsconfig.json, TypeScript would pass a context object; the host passes the member's name.
function exposed(_target: unknown, member: string | { name: string }): void {
  names.push(typeof member === "string" ? `legacy_${member}` : `standard_${member.name}`);
}

export class Calendar {
  @exposed
  list(): void {}
}

export default defineToolPlugin({
  id: "decorators-without-tsconfig",
  name: "Decorators Without Tsconfig",
  description: "A test plugin.",
  tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
});
