import assert from "node:assert/strict";
import { test } from "node:test";
import type { AnyAgentTool, OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import plugin from "../src/index.ts";

async function call(args: object, pluginConfig = {}): Promise<unknown> {
  const tools: AnyAgentTool[] = [];
  const api: Partial<OpenClawPluginApi> = { pluginConfig, registerTool: (tool) => tools.push(tool as AnyAgentTool) };
  plugin.register(api as OpenClawPluginApi);
  return (await tools[0]?.execute("call-1", args))?.details;
}

test("converts kilometres to miles", async () => {
  assert.deepEqual(await call({ value: 5, from: "km", to: "mi" }), { value: 3.107, unit: "mi" });
});

test("rounds as configured", async () => {
  assert.deepEqual(await call({ value: 1, from: "kg", to: "lb" }, { decimals: 1 }), { value: 2.2, unit: "lb" });
});

test("refuses to turn a length into a weight", async () => {
  await assert.rejects(call({ value: 1, from: "m", to: "kg" }), /Cannot convert a length/);
});
