// Connects the operations to Node, whose event loop needs no driving.
import { call } from "../bridge.ts";
import { exits } from "../exit.ts";
import { installGuards } from "../guard/install.ts";
import { defineLazily } from "../lazy.ts";
import { announceIdle } from "../live/idle.ts";
import { type Message, perform } from "../live/operations.ts";
import { loadEntry } from "../modules/entry.ts";
import { noteAbsentVariable } from "../plugin/reads.ts";
import { describeThrown, warnUncaught, warnUnhandled } from "../thrown.ts";
import { shareModulesWithNode } from "./native-modules.ts";
import type { Process } from "./node-api.ts";
import { mapStacks } from "./stacks.ts";

declare const process: Process;

const { setImmediate } = process.getBuiltinModule("timers");
const { parse } = JSON;

/** Enough to reach the author's line from deep inside a dependency. */
const stackFrames = 100;

export function install(): void {
  Object.assign(Error, { stackTraceLimit: stackFrames });
  Object.assign(process, exits, { execArgv: [] });
  // The real stdin carries Go's messages.
  defineLazily(process, { stdin: () => process.getBuiltinModule("stream").Readable.from([]) });
  // Node is killed when its work is done, and would lose what it had queued.
  for (const output of [process.stdout, process.stderr]) output._handle?.setBlocking(true);
  process.on("unhandledRejection", warnUnhandled);
  process.on("uncaughtException", warnUncaught);
  process.on("beforeExit", () => announceIdle());
  mapStacks();
  keepChildrenAttached();
  installGuards();
  watchEnvironment();
  shareModulesWithNode();
  Object.defineProperty(globalThis, "__openclawStart", { value: start });
}

function watchEnvironment(): void {
  const env = new Proxy(Reflect.get(process, "env") as object, {
    get: (variables, key): unknown => Reflect.get(variables, key) ?? noteAbsentVariable(key),
    set: (variables, key, value): boolean => Reflect.set(variables, key, value),
  });
  Object.assign(process, { env });
}

/** A detached child would leave the process group, and outlive the command. */
function keepChildrenAttached(): void {
  const { prototype } = process.getBuiltinModule("child_process").ChildProcess;
  const { spawn } = prototype;
  prototype.spawn = function (options): unknown {
    return spawn.call(this, { ...options, detached: false });
  };
}

async function start(text: string): Promise<void> {
  const message = parse(text) as Message;
  const { id } = message;
  try {
    const value = await perform(message, loadEntry);
    // Node reports the rejections that nothing handles once the promise jobs have run.
    await new Promise<void>((resolve) => setImmediate(resolve));
    if (id) call("settle", { id, value: value ?? null });
  } catch (error) {
    call("settle", { id, thrown: describeThrown(error) });
  }
}
