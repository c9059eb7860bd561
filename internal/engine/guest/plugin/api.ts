import { call } from "../bridge.ts";
import { defineLazily } from "../lazy.ts";
import { hold } from "../live/held.ts";
import { isLive } from "../live/mode.ts";
import { callService, services } from "../live/services.ts";
import { currentStack } from "../stack.ts";
import { noteContextEngine } from "./context-engines.ts";
import { copyArguments } from "./copy.ts";
import { deeplyFrozen, frozenHostConfig } from "./host-config.ts";
import { onDispose, registrationOpen, signal } from "./lifecycle.ts";
import { createLogger } from "./logger.ts";
import type { Fields } from "./metadata.ts";
import { noteMember, withMadeUpSettings } from "./reads.ts";
import { createRuntime, holderOf, type Host, serviceNamed, unavailableRuntime } from "./runtime.ts";
import { noteChannel } from "./schemas.ts";
import { noteTool } from "./tools.ts";

export interface ApiRequest {
  /** The API's plain fields. */
  api: Fields & { id: string; source: string; registrationMode: string };
  /** The path from the API to each function that the release has. */
  functions: string[];
  /** The registration methods that only other releases have. */
  absentMethods: string[];
  makeUpOnDemand: boolean;
  freezeSettings: boolean;
  host: Host;
}

type Method = (...args: unknown[]) => unknown;

export interface PluginApi extends Fields {
  runtime: unknown;
  registerChannel(channel: unknown): void;
}

/** The methods that register nothing, with what they answer while no gateway is running. */
const actions: Record<string, Method> = {
  enqueueNextTurnInjection: (injection): unknown => Promise.resolve({ enqueued: false, id: "", sessionKey: (injection as Fields).sessionKey }),
  sendSessionAttachment: (): unknown => Promise.resolve({ ok: false, error: "global side effects disabled" }),
  scheduleSessionTurn: (): unknown => Promise.resolve(),
  unscheduleSessionTurnsByTag: (): unknown => Promise.resolve({ removed: 0, failed: 0 }),
  emitAgentEvent: (): unknown => ({ emitted: false, reason: "global side effects disabled" }),
  setRunContext: (): unknown => false,
  getRunContext: (): unknown => undefined,
  clearRunContext: (): unknown => undefined,
};

/** These take a factory in place of the provider. */
const takesFactory = /^register(Speech|Realtime\w+)Provider$/;

/** Hands one call to Go, which may answer by throwing. */
export function record(method: string, args: unknown[], how: { grouped?: boolean; fromEntry?: boolean } = {}): void {
  if (method === "registerChannel") noteChannel(args[0]);
  const stack = currentStack();
  if (method === "registerTool" && registrationOpen) noteTool(args[0], stack);
  if (method === "registerContextEngine" && registrationOpen) noteContextEngine(args[1], stack);
  call("gateway.call", { method, args: copyArguments(args), stack, held: isLive && registrationOpen ? hold(args) : 0, late: !registrationOpen, ...how });
}

export function createApi({ api: fields, functions, absentMethods, makeUpOnDemand, freezeSettings, host }: ApiRequest): PluginApi {
  const makeRuntime = (): unknown => (fields.registrationMode === "cli-metadata" ? unavailableRuntime(fields.id) : createRuntime(fields, host, functions));
  // Most plugins never read it while they load. A running channel gets a part of it unasked.
  let runtime = isLive ? makeRuntime() : undefined;
  const api: Fields = {
    ...fields,
    get config(): unknown {
      return frozenHostConfig();
    },
    set config(value: unknown) {
      Object.defineProperty(api, "config", { value, writable: true });
    },
    get runtime(): unknown {
      return (runtime ??= makeRuntime());
    },
    set runtime(value: unknown) {
      Object.defineProperty(api, "runtime", { value, writable: true });
    },
    logger: createLogger(),
    resolvePath: (path: string): string | undefined => {
      if (registrationOpen || !isLive) return call("gateway.path", path.trim());
      record("resolvePath", []);
      return undefined;
    },
  };
  if (freezeSettings) deeplyFrozen(fields.pluginConfig);
  if (makeUpOnDemand) api.pluginConfig = withMadeUpSettings(fields.pluginConfig as Fields);
  for (const path of functions) {
    if (path.startsWith("runtime.")) continue;
    const [holder, name] = holderOf(api, path);
    const answer = actions[name];
    if (name === "onDispose") defineLazily(Object.assign(holder, { onDispose }), { signal });
    else holder[name] ??= answer ? action(name, answer) : registrar(name, fields.id, holder !== api);
  }
  // A proxy, so that a missing method is noticed and still as absent as it is on the host.
  return new Proxy(api, {
    get(target, key, receiver): unknown {
      if (typeof key === "string") {
        noteMember(target, key);
        if (absentMethods.includes(key)) record(key, []);
      }
      return Reflect.get(target, key, receiver);
    },
    getOwnPropertyDescriptor(target, key): PropertyDescriptor | undefined {
      if (typeof key === "string" && key in target) noteMember(target, key);
      return Reflect.getOwnPropertyDescriptor(target, key);
    },
  }) as PluginApi;
}

function registrar(name: string, pluginId: string, grouped: boolean): Method {
  return (...args) => {
    const [first] = args;
    if (typeof first === "function" && takesFactory.test(name)) args[0] = (first as Method)(serviceNamed(`the context of api.${name}`));
    record(name, args, { grouped });
    if (name !== "registerSessionSchedulerJob" || !registrationOpen) return undefined;
    const { id, sessionKey, kind } = Object(first) as Fields;
    return { id, pluginId, sessionKey, kind };
  };
}

function action(method: string, answerWithoutGateway: Method): Method {
  return (input) => {
    const fallback = answerWithoutGateway(input);
    const answer = isLive && method in services ? callService(method, input) : undefined;
    if (answer === undefined || answer === null) return fallback;
    return fallback instanceof Promise ? Promise.resolve(answer) : answer;
  };
}
