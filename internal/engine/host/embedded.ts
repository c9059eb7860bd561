// Connects the operations to the embedded engine, whose event loop is driven from Go.
import { call } from "./bridge.ts";
import { loadEntry } from "./modules/entry.ts";
import { installGlobals } from "./node/globals.ts";
import { runDueTimers } from "./node/event-loop.ts";
import { operations } from "./operations.ts";
import { describeThrown, warnUnhandled } from "./thrown.ts";
import { installWebGlobals } from "./web/globals.ts";

const unhandledRejections = new Map<object, unknown>();

export function install(): void {
  installGlobals();
  installWebGlobals();
  const entryPoints = { __openclawStart: start, __openclawTurn: turn, __openclawRejection: trackRejection };
  for (const [name, value] of Object.entries(entryPoints)) Object.defineProperty(globalThis, name, { value });
}

async function start(operation: keyof typeof operations, request: string): Promise<void> {
  try {
    const value = await operations[operation](JSON.parse(request) as never, loadEntry);
    reportRejections();
    call("settle", { value: value ?? null });
  } catch (error) {
    if (error instanceof Error) call("failing", String(error.stack));
    call("settle", { thrown: describeThrown(error) });
  }
}

/** Runs the timers that are due, and tells Go how long to wait for the next. */
function turn(): void {
  const wait = runDueTimers();
  if (wait !== undefined) call("wait", wait);
}

function trackRejection(promise: object, reason: unknown, handled: number): void {
  if (handled) unhandledRejections.delete(promise);
  else unhandledRejections.set(promise, reason);
}

function reportRejections(): void {
  for (const reason of unhandledRejections.values()) warnUnhandled(reason);
  unhandledRejections.clear();
}
