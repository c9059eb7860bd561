import Type from "typebox";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const Account = Type.Object({ user: Type.String(), password: Type.String(), quota: Type.Number() });

const configSchema = Type.Object({
  login: Type.Pick(Account, ["user", "password"]),
  overrides: Type.Partial(Type.Omit(Account, ["password"])),
  audited: Type.Intersect([Account, Type.Object({ auditor: Type.String() })]),
  sortBy: Type.KeyOf(Account),
  window: Type.Script("{ from: number, to?: number, unit: 'day' | 'week' }"),
});

export default defineToolPlugin({
  id: "typebox-default-import",
  name: "Typebox Default Import",
  description: "A test plugin.",
  configSchema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
