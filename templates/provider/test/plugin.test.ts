import assert from "node:assert/strict";
import { test } from "node:test";
import type { OpenClawPluginApi, ProviderPlugin, ProviderResolveDynamicModelContext } from "openclaw/plugin-sdk/plugin-entry";
import plugin from "../src/index.ts";
import { defaultBaseUrl } from "../src/models.ts";

function resolveModel(modelId: string, pluginConfig: Record<string, unknown> = {}) {
  const providers: ProviderPlugin[] = [];
  const api: Partial<OpenClawPluginApi> = { pluginConfig, registerProvider: (provider) => providers.push(provider) };
  plugin.register(api as OpenClawPluginApi);
  return providers[0]?.resolveDynamicModel?.({ provider: "plugin-id", modelId } as ProviderResolveDynamicModelContext);
}

test("asks the service for a listed model", () => {
  const model = resolveModel("chat");
  assert.equal(model?.name, "Chat");
  assert.equal(model?.baseUrl, defaultBaseUrl);
});

test("passes another model on to the configured address", () => {
  const model = resolveModel("large", { baseUrl: "http://127.0.0.1:8080/v1" });
  assert.equal(model?.id, "large");
  assert.equal(model?.baseUrl, "http://127.0.0.1:8080/v1");
});
