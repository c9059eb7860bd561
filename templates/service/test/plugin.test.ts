import assert from "node:assert/strict";
import { test } from "node:test";
import type { OpenClawPluginApi, OpenClawPluginService, OpenClawPluginServiceContext } from "openclaw/plugin-sdk/plugin-entry";
import plugin from "../src/index.ts";

test("samples from start to stop, and keeps the peak", async (t) => {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const sizes = [300, 100];
  t.mock.method(process, "memoryUsage", () => ({ rss: sizes.shift() }));
  const services: OpenClawPluginService[] = [];
  const api: Partial<OpenClawPluginApi> = {
    pluginConfig: { intervalSeconds: 5 },
    registerService: (service) => services.push(service),
    registerGatewayMethod: () => {},
    registerHttpRoute: () => {},
  };
  plugin.register(api as OpenClawPluginApi);
  const events: unknown[] = [];
  const context: OpenClawPluginServiceContext = {
    config: {},
    stateDir: "",
    logger: console,
    gatewayEvents: { emit: (_name, report) => void events.push(report), onSessionsChanged: () => () => {} },
  };

  await services[0]?.start(context);
  t.mock.timers.tick(5000);
  await services[0]?.stop?.(context);
  t.mock.timers.tick(5000);

  assert.deepEqual(events, [
    { samples: 1, latestBytes: 300, peakBytes: 300 },
    { samples: 2, latestBytes: 100, peakBytes: 300 },
  ]);
});
