import assert from "node:assert/strict";
import { test } from "node:test";
import type { AnyAgentTool, OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import plugin from "../src/index.ts";

type Factory = (context: object) => AnyAgentTool;

async function call(args: object): Promise<unknown> {
  const factories: Factory[] = [];
  const api: Partial<OpenClawPluginApi> = {
    id: "plugin-id",
    registerSessionAction: () => {},
    registerTool: (factory) => factories.push(factory as Factory),
  };
  plugin.register(api as OpenClawPluginApi);
  return (await factories[0]?.({}).execute("call-1", args))?.details;
}

test("black on white has the highest contrast", async () => {
  assert.deepEqual(await call({ text: "#000000", background: "#ffffff" }), { ratio: 21, readable: true });
});

test("mid grey on white just falls short", async () => {
  assert.deepEqual(await call({ text: "#777777", background: "#ffffff" }), { ratio: 4.48, readable: false });
});

test("the contract refuses what is not a colour", async () => {
  await assert.rejects(call({ text: "grey", background: "#ffffff" }), /schema/);
});
