import assert from "node:assert/strict";
import { test } from "node:test";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import plugin from "../src/index.ts";

type Handler = (event: object) => unknown;

function fire(hook: string, event: object): unknown {
  const handlers = new Map<string, unknown>();
  const api: Partial<OpenClawPluginApi> = {
    pluginConfig: { blockedTools: ["exec"] },
    on: (name, handler) => handlers.set(name, handler),
  };
  plugin.register(api as OpenClawPluginApi);
  return (handlers.get(hook) as Handler)(event);
}

test("blocks a listed tool and no other", () => {
  assert.deepEqual(fire("before_tool_call", { toolName: "exec", params: {} }), {
    block: true,
    blockReason: "The operator has blocked exec.",
  });
  assert.equal(fire("before_tool_call", { toolName: "read", params: {} }), undefined);
});

test("masks a token and leaves other messages alone", () => {
  assert.deepEqual(fire("message_sending", { content: `Use sk-${"x".repeat(20)} today` }), { content: "Use [masked] today" });
  assert.equal(fire("message_sending", { content: "A task-by-task-by-task-breakdown" }), undefined);
});
