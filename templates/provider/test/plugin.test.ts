import assert from "node:assert/strict";
import { test } from "node:test";
import type { OpenClawPluginApi, ProviderPlugin, ProviderResolveDynamicModelContext } from "openclaw/plugin-sdk/plugin-entry";
import plugin from "../src/index.ts";
import { type Model, streamEcho } from "../src/stream.ts";

function resolveModel(modelId: string): Model | null | undefined {
  const providers: ProviderPlugin[] = [];
  const api: Partial<OpenClawPluginApi> = { registerProvider: (provider) => providers.push(provider) };
  plugin.register(api as OpenClawPluginApi);
  return providers[0]?.resolveDynamicModel?.({ provider: "plugin-id", modelId } as ProviderResolveDynamicModelContext) as Model | undefined;
}

test("streams the last message back, a word at a time", async () => {
  const model = resolveModel("echo");
  assert.ok(model);
  const messages = ["First", "Good morning"].map((content) => ({ role: "user" as const, content, timestamp: 0 }));
  const note = { role: "user" as const, content: "From OpenClaw", timestamp: 0, runtimeContextCarrier: true };

  const stream = streamEcho(model, { messages: [...messages, note] });

  const deltas: string[] = [];
  for await (const event of stream) if (event.type === "text_delta") deltas.push(event.delta);
  assert.deepEqual(deltas, ["Good ", "morning"]);
  assert.deepEqual((await stream.result()).content, [{ type: "text", text: "Good morning" }]);
});

test("knows no other model", () => {
  assert.equal(resolveModel("oracle"), undefined);
});
