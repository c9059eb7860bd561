import { Type } from "typebox";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import { Speed } from "./speed.js";
export default defineToolPlugin({
    id: "tsc-esm",
    name: "Tsc Esm",
    description: "A test plugin.",
    configSchema: Type.Object({ speed: Type.Enum(Speed) }),
    tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
