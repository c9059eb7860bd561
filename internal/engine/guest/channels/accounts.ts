// Runs a channel's accounts. When to start, restart and stop one is Go's business.
import { callService } from "../live/services.ts";
import { hostConfig } from "../plugin/host-config.ts";
import { type Fields, isObject } from "../plugin/metadata.ts";
import { channelRuntime } from "../plugin/runtime.ts";
import { describeThrown } from "../thrown.ts";
import { ambient } from "../web/ambient.ts";
import { createSubsystemLogger } from "./logger.ts";
import { channelNamed } from "./registered.ts";
import { type RouteOwner, routeOwners } from "./routes.ts";
import { hasSdk } from "./runtime.ts";

declare const AbortController: new () => { signal: unknown; abort(): void };

interface Run extends RouteOwner {
  context: Fields;
  controller: InstanceType<typeof AbortController>;
  done: Promise<void>;
  failure?: { error: unknown };
}

interface Account {
  status: Fields;
  run?: Run;
}

interface Ending {
  error?: string;
  /** Set if a restart would not help. */
  terminal: boolean;
  /** Set if it returned a function or an object with one, or left a route: signs that it meant to go on. */
  leftHandle: boolean;
  leftRoute: boolean;
}

const accounts = new Map<string, Account>();
const stopWait = 5000;

function accountOf(id: string, accountId: string): Account {
  const key = JSON.stringify([id, accountId]);
  const account = accounts.get(key) ?? { status: { ...channelNamed(id).status?.defaultRuntime, accountId } };
  accounts.set(key, account);
  return account;
}

export function describe(id: string): Fields {
  const { config, gateway, meta } = channelNamed(id);
  const cfg = hostConfig() as Fields;
  const accountIds = config.listAccountIds(cfg);
  const defaultAccountId = config.defaultAccountId?.(cfg) ?? accountIds[0] ?? "default";
  return { label: meta?.label ?? id, accountIds, defaultAccountId, starts: Boolean(gateway?.startAccount) };
}

export function status(id: string, accountId: string): Fields {
  return accountOf(id, accountId).status;
}

async function whySkipped(id: string, resolved: Fields, cfg: Fields): Promise<string | undefined> {
  const { config } = channelNamed(id);
  const described = config.describeAccount?.(resolved, cfg);
  const isSwitchedOff = (cfg.channels as Record<string, Fields | undefined> | undefined)?.[id]?.enabled === false;
  if (isSwitchedOff || !(config.isEnabled ? config.isEnabled(resolved, cfg) : resolved?.enabled !== false)) return "disabled";
  if (config.isConfigured && !(await config.isConfigured(resolved, cfg))) return "unconfigured";
  const isUnlinked = config.isLinked ? ["not-linked", "unknown"].includes(await config.isLinked(resolved, cfg)) : described?.linked === false;
  return isUnlinked ? "unlinked" : undefined;
}

function contextOf(id: string, account: Account, fields: Fields): Fields {
  const log = createSubsystemLogger(id);
  const line = (level: string) => (...parts: unknown[]): void => void callService("channels.log", level, `[${id}] ${parts.map(String).join(" ")}`);
  const exit = (code: number): never => {
    throw new Error(`the account called runtime.exit(${code})`);
  };
  return {
    ...fields,
    log,
    runtime: { log: line("info"), error: line("error"), exit },
    getStatus: () => account.status,
    setStatus: (next: Fields): Fields => (account.status = { ...account.status, ...next, accountId: fields.accountId }),
  };
}

/** Returns why the account was skipped, if it was. Otherwise `ended` is called once it has ended. */
export async function start(id: string, accountId: string, ended: (ending: Ending) => void): Promise<string | undefined> {
  hasSdk();
  const channel = channelNamed(id);
  const account = accountOf(id, accountId);
  // The host aborts a crashed run only when the next one starts.
  account.run?.controller.abort();
  const cfg = hostConfig() as Fields;
  const resolved = channel.config.resolveAccount(cfg, accountId);
  const skipped = await whySkipped(id, resolved, cfg);
  account.status = { ...account.status, enabled: skipped !== "disabled", configured: skipped !== "unconfigured", running: !skipped, restartPending: false };
  if (skipped) return skipped;
  Object.assign(account.status, { lifecycle: "starting", lastStartAt: Date.now(), lastError: null, terminalDisconnect: undefined });

  const controller = new AbortController();
  const context = contextOf(id, account, { cfg, accountId, account: resolved, abortSignal: controller.signal });
  const run: Run = { context, controller, ended: false, removers: new Set(), done: Promise.resolve() };
  const end = (failure?: { error: unknown }, returned?: unknown): void => {
    const leftRoute = run.removers.size > 0;
    run.failure = failure;
    dropRoutes(run);
    if (account.run !== run) return;
    const error = failure && describeThrown(failure.error).text;
    const isRefused = isObject(failure?.error) && failure.error.code === "PLUGIN_TRUST_REFUSED";
    account.status = { ...account.status, running: false, lastStopAt: Date.now(), ...(error && { lastError: error }) };
    const terminal = isRefused || account.status.terminalDisconnect === true;
    if (terminal) controller.abort();
    ended({ error, terminal, leftRoute, leftHandle: isHandle(returned) });
  };
  account.run = run;
  const whole = { ...context, invalidateDirectoryCache(): void {}, channelRuntime };
  run.done = routeOwners.run(run, async () => channel.gateway?.startAccount?.(whole)).then((returned) => end(undefined, returned), (error: unknown) => end({ error }));
  return undefined;
}

function isHandle(value: unknown): boolean {
  return typeof value === "function" || (isObject(value) && ["stop", "close", "dispose", "shutdown"].some((name) => typeof value[name] === "function"));
}

/** Throws again what ended the account, so that Go can find its line. */
export function rethrow(id: string, accountId: string): void {
  const failure = accountOf(id, accountId).run?.failure;
  if (failure) throw failure.error;
}

function dropRoutes(run: Run): void {
  run.ended = true;
  for (const remove of run.removers) remove();
}

async function settlesInTime(work: unknown): Promise<boolean> {
  const late = new Promise<boolean>((resolve) => void ambient.setTimeout(() => resolve(false), stopWait).unref());
  return Promise.race([Promise.resolve(work).then(() => true), late]);
}

/** Tells whether the account stopped in time. */
export async function stop(id: string, accountId: string): Promise<boolean> {
  const account = accountOf(id, accountId);
  const { run } = account;
  if (!run) return true;
  account.run = undefined;
  try {
    run.controller.abort();
    const hasStopped = await settlesInTime(channelNamed(id).gateway?.stopAccount?.(run.context));
    return (await settlesInTime(run.done)) && hasStopped;
  } finally {
    dropRoutes(run);
    account.status = { ...account.status, running: false, restartPending: false, lastStopAt: Date.now() };
  }
}
