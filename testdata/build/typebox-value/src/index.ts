import * as T from "typebox";
import { Compile } from "typebox/compile";
import Format from "typebox/format";
import Value from "typebox/value";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

Format.Set("ticket", (text) => /^[A-Z]+-\d+$/.test(text));

const Ticket = T.String({ format: "ticket" });
const Paging = T.Object({ size: T.Integer({ default: 25 }), newestFirst: T.Boolean({ default: true }) });
const paging = Compile(Paging);

const configSchema = T.Object({
  ticket: T.String({ examples: ["OPS-1", "ops", "WEB-22"].filter((text) => Value.Check(Ticket, text)) }),
  contact: T.String({ examples: ["a@example.com", "nobody"].filter((text) => Format.IsEmail(text)) }),
  paging: T.Object(Paging.properties, {
    default: Value.Default(Paging, {}),
    examples: [{ size: 5, newestFirst: false }, { size: "5" }].filter((value) => paging.Check(value)),
  }),
});

export default defineToolPlugin({
  id: "typebox-value",
  name: "Typebox Value",
  description: "A test plugin.",
  configSchema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
