import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import type { PluginRuntime } from "openclaw/plugin-sdk/channel-core";
import entry from "../src/index.ts";
import { readMessages } from "../src/outbox.ts";
import setupEntry from "../src/setup-entry.ts";

test("delivers a message to the outbox", async (t) => {
  const stateDir = mkdtempSync(join(tmpdir(), "outbox-"));
  t.after(() => rmSync(stateDir, { recursive: true }));
  entry.setChannelRuntime?.({ state: { resolveStateDir: () => stateDir } } as PluginRuntime);

  const sent = await entry.channelPlugin.outbound?.sendText?.({ cfg: {}, to: "team", text: "Two\nlines" });

  assert.deepEqual(await readMessages({}), [{ id: sent?.messageId, to: "team", text: "Two\nlines" }]);
});

test("set-up gives the channel its account", () => {
  const { config, setup } = setupEntry.plugin;
  assert.deepEqual(config.listAccountIds({}), []);

  const configured = setup?.applyAccountConfig({ cfg: {}, accountId: "default", input: {} }) ?? {};

  assert.deepEqual(config.listAccountIds(configured), ["default"]);
});
