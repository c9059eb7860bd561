import { buildJsonPluginConfigSchema, definePluginEntry } from "openclaw/plugin-sdk/plugin-entry";
import { createMonitor } from "./monitor.ts";

interface Config {
  intervalSeconds?: number;
}

export default definePluginEntry({
  id: "plugin-id",
  name: "Plugin Name",
  description: "Samples the gateway's memory and serves the figures.",
  configSchema: buildJsonPluginConfigSchema({
    type: "object",
    properties: {
      intervalSeconds: { type: "integer", minimum: 1, maximum: 86400, description: "Time between samples." },
    },
    additionalProperties: false,
  }),
  register(api) {
    const { intervalSeconds = 60 }: Config = api.pluginConfig ?? {};
    const monitor = createMonitor(intervalSeconds);

    api.registerService({
      id: "plugin-id",
      start: ({ gatewayEvents }) => monitor.start((report) => gatewayEvents?.emit("sample", report, { scope: "operator.read" })),
      stop: () => monitor.stop(),
    });

    api.registerGatewayMethod("plugin-id.memory", ({ respond }) => respond(true, monitor.report()), { scope: "operator.read" });

    api.registerHttpRoute({
      path: "/plugins/plugin-id/memory",
      auth: "gateway",
      handler(_request, response) {
        response.setHeader("Content-Type", "application/json");
        response.end(JSON.stringify(monitor.report()));
        return true;
      },
    });
  },
});
