import { explained, refusal } from "../findings.ts";
import { defineLazily } from "../lazy.ts";
import { isLive } from "../live/mode.ts";
import { callService, services } from "../live/services.ts";
import { hostModule } from "../modules/registry.ts";
import { useStandIn } from "../stand-in.ts";
import { onAgentEvent } from "./agent-events.ts";
import { readHostConfig } from "./host-config.ts";
import { registrationOpen } from "./lifecycle.ts";
import { createLogger, shouldLogVerbose } from "./logger.ts";
import type { Fields } from "./metadata.ts";

export interface Host {
  version: string;
  stateDir: string;
  origin: string;
  trusted: boolean;
}

interface Plugin {
  id: string;
  source: string;
}

const trustedStores = ["openKeyedStore", "openSyncKeyedStore", "openBlobStore", "openChannelIngressQueue", "openChannelIngressDrain"];

/** Once a plugin is running, an empty answer would pass for a real one. */
function standIn(name: string): unknown {
  if (isLive && !registrationOpen) throw refusal({ code: "runtime-unavailable", message: `${name} needs a running OpenClaw, and is not available here` });
  return useStandIn({ code: "runtime-stand-in", message: `${name} needs a running OpenClaw, so a stand-in was used`, standIn: name });
}

/** The full copy's api.runtime.channel, which its accounts get too. */
export let channelRuntime: unknown;

/** While a plugin runs, api.runtime.channel is the installed SDK's. */
function callMember(path: string, args: unknown[]): unknown {
  if (!isLive || !path.startsWith("channel.")) return standIn(`api.runtime.${path}`);
  const { callChannel, hasSdk } = hostModule<typeof import("../channels/runtime.ts")>("channels/runtime.ts");
  return registrationOpen && !hasSdk() ? standIn(`api.runtime.${path}`) : callChannel(path, ...args);
}

/** A host object that is harmless to hold. Calling any of its methods uses a stand-in. */
export function serviceNamed(name: string): object {
  return new Proxy({}, { get: (_, key) => (typeof key === "string" && key !== "then" ? (): unknown => standIn(`${key} of ${name}`) : undefined) });
}

/** Returns the object that holds the end of a dotted path, which it makes if need be, and the last key. */
export function holderOf(root: Fields, path: string): [holder: Fields, name: string] {
  const keys = path.split(".");
  const name = keys.pop() ?? "";
  return [keys.reduce((parent, key) => (parent[key] ??= {}) as Fields, root), name];
}

/** api.runtime: every member that the release has, answered here, by one of Go's services, or else by a stand-in. */
export function createRuntime(plugin: Plugin, host: Host, functions: string[]): Fields {
  const own: Fields = {
    "events.onAgentEvent": onAgentEvent,
    // No transcript ever changes here.
    "events.onSessionTranscriptUpdate": () => (): void => {},
    "logging.shouldLogVerbose": shouldLogVerbose,
    "logging.getChildLogger": createLogger,
    "config.current": readHostConfig,
    "config.loadConfig": readHostConfig,
    "state.resolveStateDir": (): string => host.stateDir,
  };
  for (const name of trustedStores) {
    own[`state.${name}`] = (options: never): object => {
      if (!host.trusted) throw trustRefusal(name, plugin, host);
      const open = hostModule<typeof import("../live/stores.ts")>("live/stores.ts").openers[name];
      return open?.(`${host.stateDir}/stores/${encodeURIComponent(plugin.id)}`, options, plugin.id) ?? serviceNamed(`api.runtime.state.${name}()`);
    };
  }
  if (!host.trusted) own["hooks.dispatchHookAgentTurn"] = (): unknown => Promise.reject(trustRefusal("dispatchHookAgentTurn", plugin, host));
  const runtime = { version: host.version, agent: {} };
  for (const service of functions) {
    if (!service.startsWith("runtime.")) continue;
    const path = service.slice("runtime.".length);
    const [holder, name] = holderOf(runtime, path);
    holder[name] = own[path] ?? ((...args: unknown[]): unknown => (isLive && !registrationOpen && service in services ? callService(service, ...args) : callMember(path, args)));
  }
  defineLazily(runtime.agent, { defaults: () => standIn("api.runtime.agent.defaults") });
  channelRuntime ??= Reflect.get(runtime, "channel");
  return runtime;
}

function trustRefusal(method: string, { id, source }: Plugin, { origin }: Host): Error {
  const loaded = `Plugin ${JSON.stringify(id)} loaded from ${JSON.stringify(source)} with origin "${origin}"`;
  const error = new Error(`${method} is only available for trusted plugins in this release. ${loaded}`);
  return Object.assign(error, { name: "PluginTrustRefusalError", code: "PLUGIN_TRUST_REFUSED" });
}

export function unavailableRuntime(pluginId: string): object {
  return new Proxy(Object.create(null) as object, {
    get(_, key): undefined {
      if (typeof key === "symbol") return undefined;
      const error = new Error(`Plugin "${pluginId}" runtime is intentionally unavailable during "cli-metadata" registration.`);
      throw explained(error, {
        code: "runtime-in-cli-metadata",
        message: String(error),
        fix: 'Read api.runtime only where it is used, or return after api.registerCli when api.registrationMode is "cli-metadata".',
      });
    },
  });
}
