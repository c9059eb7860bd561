import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import { names } from "case-package-imports/names";
import { pageSize } from "#lib/paging";
import { platform } from "#platform";
import { Type } from "#schema";

export default defineToolPlugin({
  id: "package-imports",
  name: "Package Imports",
  description: "A test plugin.",
  configSchema: Type.Object({ platform: Type.Literal(platform), pageSize: Type.Integer({ default: pageSize }) }),
  tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
});
