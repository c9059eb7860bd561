"use strict";
const path = require("node:path");
const { Type } = require("typebox");
const { defineToolPlugin } = require("openclaw/plugin-sdk/tool-plugin");
const limits = require("./limits.cjs");

const configSchema = Type.Object({
  rows: Type.Integer({ maximum: limits.rows, description: `Declared in ${path.basename(__filename)}.` }),
});

module.exports = defineToolPlugin({
  id: "commonjs-cjs",
  name: "Commonjs Cjs",
  description: "A test plugin.",
  configSchema,
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
