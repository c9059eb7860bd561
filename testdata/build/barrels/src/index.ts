import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import "./setup";
import { first, mail, type Named, Shape, text } from "./tools";
import { registered } from "./tools/registered";

const tools: (Named & Shape)[] = [first, mail.send, mail.read];
const names = [...tools.map((tool) => tool.name), text("notes"), ...registered];

export default defineToolPlugin({
  id: "barrels",
  name: "Barrels",
  description: "A test plugin.",
  tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
});
