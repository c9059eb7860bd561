import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import os from "node:os";
import { posix } from "path";
import process from "node:process";
import { format, inspect, isDeepStrictEqual, promisify, types } from "node:util";
import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

class Bus extends EventEmitter {}
const heard: string[] = [];
const bus = new Bus();
bus.once("ready", (word: string) => heard.push(`once ${word}`));
bus.prependListener("ready", (word: string) => heard.push(`always ${word}`));
bus.emit("ready", "a");
bus.emit("ready", "b");
assert.equal(heard.length, 3);

const facts = {
  heard,
  paths: [posix.relative("/srv/a/b", "/srv/c"), posix.normalize("a//b/../c/"), posix.parse("/x/y.tar.gz")],
  message: format("%s has %d items: %j", "cart", 3, { a: [1] }),
  shown: inspect({ list: [1, "two"], nested: new Map([["k", true]]) }),
  checks: [isDeepStrictEqual({ a: [1] }, { a: [1] }), types.isRegExp(/x/), typeof promisify(setTimeout)],
  machine: [typeof os.homedir(), typeof os.tmpdir(), os.platform() === process.platform, os.EOL.endsWith("\n")],
  level: process.env.NODE_BUILTINS_CASE_LEVEL ?? "info",
};

export default defineToolPlugin({
  id: "node-builtins",
  name: "Node Builtins",
  description: "A test plugin.",
  configSchema: { type: "object", default: facts },
  tools: (tool) => [tool({ name: "ping", description: "Answer.", parameters: { type: "object" }, execute: () => "pong" })],
});
