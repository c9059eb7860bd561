import { call } from "../bridge.ts";
import { createApi, type PluginApi } from "./api.ts";
import { type Fields, innermostDefault, isObject, type LoadEntry } from "./metadata.ts";
import { type Register, type RegisterRequest, runSynchronously } from "./register.ts";

/** The parts of a channel that the setup entry adds to, where it replaces all others. */
const mergedSections = ["meta", "capabilities", "commands", "doctor", "reload", "config", "setup", "messaging", "actions", "secrets"];

function invoke(holder: Fields, name: string, ...args: unknown[]): unknown {
  const method = holder[name];
  return typeof method === "function" ? (method as (...args: unknown[]) => unknown)(...args) : undefined;
}

function mayGoOn(of: string, id: unknown): boolean {
  return call("gateway.identify", { of, id });
}

/** Registers the channel of a setup entry as the host does. Returns false if the module is no setup entry. */
export function registerSetupEntry(exported: unknown, request: RegisterRequest, load: LoadEntry): boolean {
  const entry = innermostDefault(exported);
  if (!isObject(entry)) return false;
  const isBundledForm = entry.kind === "bundled-channel-setup-entry";
  let channel = isBundledForm ? invoke(entry, "loadSetupPlugin") : entry.plugin;
  if (!isObject(channel)) return false;
  if (isBundledForm) invoke(entry, "loadSetupSecrets");
  if (!mayGoOn("setup export", channel.id)) return true;

  const api = createApi({ ...request, api: { ...request.api, pluginConfig: {} } });
  invoke(entry, "setChannelRuntime", api.runtime);
  if (isBundledForm && request.api.registrationMode === "setup-runtime") {
    if (request.api.source !== request.entry) channel = withRuntimeChannel(channel, innermostDefault(load(request.api.source)), api);
    if (!channel) return true;
    call("gateway.registering");
    if (typeof entry.registerSetupRuntime === "function") runSynchronously(entry.registerSetupRuntime as Register, api, request.rules);
  }
  api.registerChannel(channel);
  return true;
}

/** Lays the setup channel over the full entry's. Returns undefined if Go refuses an id. */
function withRuntimeChannel(setup: Fields, entry: unknown, api: PluginApi): Fields | undefined {
  if (!isObject(entry) || entry.kind !== "bundled-channel-entry") return setup;
  if (!mayGoOn("runtime entry", entry.id)) return undefined;
  invoke(entry, "setChannelRuntime", api.runtime);
  const full = invoke(entry, "loadChannelPlugin");
  invoke(entry, "loadChannelSecrets");
  if (!isObject(full)) return setup;
  if (!mayGoOn("runtime export", full.id)) return undefined;
  const merged = { ...full, ...setup };
  for (const key of mergedSections) {
    const [base, over] = [full[key], setup[key]];
    const defined = Object.entries(over ?? {}).filter(([, value]) => value !== undefined);
    merged[key] = isObject(base) && isObject(over) ? { ...base, ...Object.fromEntries(defined) } : (over ?? base);
  }
  return merged;
}
