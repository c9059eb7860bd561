#!/usr/bin/env node
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
import legacy, { timeout } from "./legacy.cjs";

const configSchema = { type: "object", properties: { timeout: { default: timeout }, retries: { default: legacy.retries } } };

const plugin = defineToolPlugin({
  id: "module-mjs",
  name: "Module Mjs",
  description: "A test plugin.",
  configSchema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});

export { plugin as default };
