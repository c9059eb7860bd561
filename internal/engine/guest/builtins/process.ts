import { call } from "../bridge.ts";
import { exits } from "../exit.ts";
import { warn, warnAndRefuse } from "../findings.ts";
import { builtinModule } from "../node/builtins.ts";
import { processFinding } from "../node/confinement.ts";
import { asEmitter } from "../node/emitter.ts";
import { env } from "../node/env.ts";
import { nextTick, now } from "../node/event-loop.ts";
import { isWindows, machine } from "../node/machine.ts";
import { defineMembers, makersFor } from "../node/members.ts";
import { report } from "../node/report.ts";
import { stderr, stdin, stdout } from "../node/stdio.ts";
import { unsupported } from "../node/unsupported.ts";
import { isBuiltin } from "./module.ts";

function hrtime([seconds, nanoseconds] = [0, 0]): number[] {
  const elapsed = Math.round(now() * 1e6) - (seconds * 1e9 + nanoseconds);
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = (): bigint => BigInt(Math.round(now() * 1e6));

function emitWarning(warning: string | Error, typeOrOptions?: string | { type?: string }): void {
  const type = (typeof typeOrOptions === "string" ? typeOrOptions : typeOrOptions?.type) ?? "Warning";
  call("print", `${typeof warning === "string" ? `${type}: ${warning}` : String(warning)}\n`);
}

function kill(pid: number, signal: unknown = "SIGTERM"): boolean {
  // Signal 0 only asks whether the process exists, which we know of our own.
  if (signal === 0 && pid === machine.pid) return true;
  if (signal === 0) throw warnAndRefuse(processFinding("look for process", String(pid)));
  warn(processFinding("signal process", String(pid)));
  return true;
}

/** Old packages still ask for these two as they load, and find in them what the public modules have. */
function binding(name: string): unknown {
  if (name === "util") return builtinModule("util/types");
  if (name === "buffer") return builtinModule("buffer");
  throw unsupported(`node:process.binding(${JSON.stringify(name)})`);
}

let mask = 0o022;

const process = asEmitter({
  [Symbol.toStringTag]: "process",
  title: "openclaw",
  argv0: "node",
  execArgv: [],
  release: { name: "node" },
  config: { target_defaults: {}, variables: {} },
  _events: Object.create(null) as object,
  _eventsCount: 0,
  hrtime,
  emitWarning,
  kill,
  binding,
  ...exits,
  memoryUsage: Object.assign((): unknown => call("process.memory"), { rss: (): number => call<{ rss: number }>("process.memory").rss }),
  uptime: (): number => now() / 1000,
  cwd: (): string => call("process.cwd"),
  chdir: (path: string): void => call("process.chdir", { path }),
  getBuiltinModule: (name: string): unknown => (isBuiltin(name) ? builtinModule(name.replace(/^node:/, "")) : undefined),
  setSourceMapsEnabled(): void {},
  hasUncaughtExceptionCaptureCallback: (): boolean => false,
  umask(next = mask): number {
    const previous = mask;
    mask = next;
    return previous;
  },
});

export default defineMembers(process, {
  env: () => env,
  nextTick: () => nextTick,
  report: () => report,
  stdin: () => stdin,
  stdout: () => stdout,
  stderr: () => stderr,
  argv: () => [machine.execPath, machine.execPath],
  ...makersFor("platform arch execPath pid ppid", (name) => Reflect.get(machine, name)),
  ...makersFor("getuid geteuid", () => (isWindows ? undefined : (): number => machine.uid)),
  ...makersFor("getgid getegid", () => (isWindows ? undefined : (): number => machine.gid)),
});
