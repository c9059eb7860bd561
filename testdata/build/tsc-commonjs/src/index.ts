import path from "node:path";
import * as typebox from "typebox";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import { shelves } from "./lib";

const { Type } = typebox;

export default defineToolPlugin({
  id: "tsc-commonjs",
  name: "Tsc Commonjs",
  description: "A test plugin.",
  configSchema: Type.Object({ shelf: Type.Enum(shelves.map((shelf) => path.posix.join("store", shelf))) }),
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
