import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import type { AnyAgentTool, OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import plugin from "../src/index.ts";

type Factory = (context: { agentId: string }) => AnyAgentTool;

const stateDir = mkdtempSync(join(tmpdir(), "notebook-"));
after(() => rmSync(stateDir, { recursive: true }));

const factories = new Map<string | undefined, Factory>();
const api: Partial<OpenClawPluginApi> = {
  runtime: { state: { resolveStateDir: () => stateDir } } as OpenClawPluginApi["runtime"],
  registerTool: (factory, options) => factories.set(options?.name, factory as Factory),
  registerMemoryCapability: () => {},
};
plugin.register(api as OpenClawPluginApi);

async function call(agentId: string, tool: string, args: object): Promise<unknown> {
  return (await factories.get(tool)?.({ agentId }).execute("call-1", args))?.details;
}

test("recalls the best match first", async () => {
  for (const text of ["Green tea in the morning", "The train leaves at nine", "No tea after six"]) {
    await call("home", "plugin_id_remember", { text });
  }
  assert.deepEqual(await call("home", "plugin_id_recall", { query: "green tea" }), {
    notes: ["Green tea in the morning", "No tea after six"],
  });
});

test("keeps each agent's notes to itself", async () => {
  await call("work", "plugin_id_remember", { text: "The review is on Friday" });
  assert.deepEqual(await call("home", "plugin_id_recall", { query: "review" }), { notes: [] });
});
