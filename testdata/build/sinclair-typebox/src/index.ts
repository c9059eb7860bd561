import { Type, type Static } from "@sinclair/typebox";
import { Value } from "@sinclair/typebox/value";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const Retry = Type.Object({ attempts: Type.Integer({ default: 3 }), jitter: Type.Boolean({ default: true }) });
const Folder = Type.Recursive((self) => Type.Object({ name: Type.String(), children: Type.Array(self) }), { $id: "Folder" });
const Config = Type.Object({
  region: Type.Union([Type.Literal("eu"), Type.Literal("us")]),
  retry: Type.Optional(Type.Partial(Retry, { default: Value.Create(Retry) })),
  headers: Type.Optional(Type.Record(Type.String(), Type.String())),
  tree: Type.Optional(Folder),
  key: Type.Readonly(Type.TemplateLiteral("key-${number}")),
  both: Type.Optional(Type.Composite([Retry, Type.Object({ label: Type.String() })])),
});
export type Config = Static<typeof Config>;

export default defineToolPlugin({
  id: "sinclair-typebox",
  name: "Sinclair Typebox",
  description: "A test plugin.",
  configSchema: Config,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
