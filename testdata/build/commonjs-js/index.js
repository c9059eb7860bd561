const fs = require("fs");
const path = require("path");
const { defineToolPlugin } = require("openclaw/plugin-sdk/tool-plugin");
const { version } = require("./package");
const schema = require("./lib");

const description = `${fs.readFileSync(path.join(__dirname, "about.txt"), "utf8").trim()} (${version})`;

module.exports = defineToolPlugin({
  id: "commonjs-js",
  name: "Commonjs Js",
  description,
  configSchema: schema(),
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
