// Keeps every contract that is not a channel's. The tests make a faulty plugin of it by changing one piece of text.
import { definePluginEntry } from "openclaw/plugin-sdk/plugin-entry";
import { addBackends } from "./backends.js";
import { addMemory } from "./memory.js";
import { addProviders } from "./providers.js";
import { addSessions } from "./sessions.js";
import { addWorker } from "./worker.js";

export default definePluginEntry({
  id: "general",
  name: "General",
  description: "Keeps its contracts.",
  register(api) {
    for (const add of [addBackends, addMemory, addProviders, addSessions, addWorker]) add(api);

    let timer;
    api.registerService({ id: "ticker", start: () => void (timer = setInterval(() => {}, 1000)), stop: () => clearInterval(timer) });
    api.registerGatewayDiscoveryService({ id: "beacon", advertise: () => ({ stop() {} }) });

    api.on("before_tool_call", () => ({ block: true, blockReason: "no" }), { matcher: ["deploy"], timeoutMs: 3000 });
    api.on("tool_result_persist", ({ message }) => ({ message }));

    api.registerCommand({
      name: "general",
      description: "Answers.",
      agentPromptGuidance: ["Everywhere.", { text: "In Codex.", surfaces: ["codex_app_server"] }],
      handler: () => ({ text: "ok" }),
    });
    api.registerTool({ name: "general_ticks", description: "Counts.", parameters: { type: "object" }, execute: () => ({ content: [] }) });
    api.registerNodeHostCommand({ command: "general.ping", isAvailable: ({ env }) => !env.NO_PING, handle: async () => JSON.stringify({ pong: true }) });
  },
});
