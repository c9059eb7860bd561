import { call } from "../bridge.ts";
import { refusal, warn } from "../findings.ts";
import { type ApiRequest, createApi, type PluginApi, record } from "./api.ts";
import { watchLeftovers } from "./leftovers.ts";
import { setRegistrationOpen } from "./lifecycle.ts";
import { type Fields, innermostDefault, isObject, type LoadEntry } from "./metadata.ts";
import { reportReads } from "./reads.ts";
import { recordSchemas } from "./schemas.ts";
import { registerSetupEntry } from "./setup-entry.ts";
import { setSidecarLoader } from "./sidecar.ts";

export interface RegisterRequest extends ApiRequest {
  entry: string;
  isSetupEntry: boolean;
  readSchemas: boolean;
  watchLeftovers: boolean;
  /** Names a later copy of a plugin that is already running here. */
  copy?: string;
  /** The rules that the release enforces. */
  rules: string[];
}

export type Register = (api: PluginApi) => unknown;

const maxWrappers = 12;

/** Loads an entry and lets it register. What it registers, and any reason to stop early, is Go's to judge. */
export async function register(request: RegisterRequest, loadFirst: LoadEntry): Promise<void> {
  const load: LoadEntry = (file) => loadFirst(file, request.copy);
  setSidecarLoader(load);
  setRegistrationOpen(true);
  const leftovers = request.watchLeftovers ? watchLeftovers() : undefined;
  let exported: unknown;
  try {
    exported = load(request.entry);
  } catch (error) {
    if (request.copy) endRegistration(loadFirst);
    reportReads();
    throw error;
  }
  try {
    if (!request.isSetupEntry || !registerSetupEntry(exported, request, load)) registerEntry(exported, request);
  } finally {
    endRegistration(loadFirst);
    reportReads();
    if (request.readSchemas) recordSchemas(findRegister(exported).definition ?? {});
  }
  // A turn for what register left to a promise, so that a late registration or side effect is seen.
  await Promise.resolve();
  if (leftovers) call("gateway.leftovers", leftovers());
}

function endRegistration(loadFirst: LoadEntry): void {
  setRegistrationOpen(false);
  setSidecarLoader(loadFirst);
}

function registerEntry(exported: unknown, request: RegisterRequest): void {
  const { definition = {}, run: own } = findRegister(exported);
  const alias = request.rules.includes("activate-alias") && typeof definition.activate === "function" ? (definition.activate as Register) : undefined;
  const run = own ?? alias;
  const { id, name, description, version, kind } = definition;
  const found = { id, name, description, version, kind, hasRegister: run !== undefined, onlyActivates: !own && typeof definition.activate === "function" };
  const accepted = call<Fields | null>("gateway.entry", found);
  if (!accepted || !run) return;
  recordDeclared(definition, request.api.registrationMode);
  runSynchronously(run, createApi({ ...request, api: { ...request.api, ...accepted } }), request.rules);
}

/** Looks for a function or an object with `register`, through `default` and `module` wrappers. */
function findRegister(exported: unknown): { definition?: Fields; run?: Register } {
  const innermost = innermostDefault(exported);
  const candidates = new Set([innermost, exported]);
  for (const candidate of candidates) {
    if (typeof candidate === "function") return { run: candidate as Register };
    if (!isObject(candidate) || candidates.size > maxWrappers) continue;
    if (typeof candidate.register === "function") return { definition: candidate, run: candidate.register as Register };
    for (const key of ["default", "module"]) if (key in candidate) candidates.add(candidate[key]);
  }
  return isObject(innermost) ? { definition: innermost } : {};
}

function recordDeclared(definition: Fields, mode: string): void {
  const recordEach = (method: string, list: unknown): void => {
    for (const item of (list ?? []) as unknown[]) record(method, [item], { fromEntry: true });
  };
  if (mode !== "cli-metadata") recordEach("registerNodeHostCommand", definition.nodeHostCommands);
  if (mode !== "full") return;
  if (definition.reload) recordEach("registerReload", [definition.reload]);
  recordEach("registerSecurityAuditCollector", definition.securityAuditCollectors);
}

/** The host calls register without `this`. */
export function runSynchronously(run: Register, api: PluginApi, rules: string[]): void {
  const result = run(api);
  if (!isObject(result) || typeof result.then !== "function") return;
  Promise.resolve(result).catch(() => {});
  const fix = "Remove async from register, and move what it awaits into a service's start.";
  if (rules.includes("synchronous-register")) throw refusal({ code: "async-register", message: "Error: plugin register must be synchronous", fix });
  warn({ code: "register-not-awaited", message: "plugin register returned a promise; async registration is ignored", fix });
}
