// Connects the operations to the embedded engine, whose event loop is driven from Go.
import { call } from "./bridge.ts";
import { installV8Behaviour } from "./language/install.ts";
import { announceIdle, isIdleAwaited } from "./live/idle.ts";
import { type Message, perform } from "./live/operations.ts";
import { hasTasks } from "./live/tasks.ts";
import { loadEntry } from "./modules/entry.ts";
import { link } from "./modules/links.ts";
import { moduleAt } from "./modules/registry.ts";
import { installGlobals } from "./node/globals.ts";
import { forgetTicks, hasTicks, nextTick, now, runDueTimers, stopLastTimer } from "./node/event-loop.ts";
import { anyReferenced, earliest } from "./node/timer-queue.ts";
import { operations } from "./operations.ts";
import { rawStack } from "./stack.ts";
import { describeThrown, warnUncaught, warnUnhandled } from "./thrown.ts";
import { installWebGlobals } from "./web/globals.ts";

const { parse } = JSON;
const unhandledRejections = new Map<object, unknown>();

export function install(): void {
  installGlobals();
  installWebGlobals();
  installV8Behaviour();
  const entryPoints = { __openclawStart: start, __openclawTurn: turn, __openclawBegin: begin, __openclawLiveTurn: liveTurn, __openclawRejection: trackRejection };
  Object.assign(entryPoints, { __openclawLink: prepareModules, __openclawForgetTicks: forgetTicks, __openclawStopLastTimer: stopLastTimer });
  for (const [name, value] of Object.entries(entryPoints)) Object.defineProperty(globalThis, name, { value });
}

/** Does ahead of time, for an image, what every runtime of the plugin would. */
function prepareModules(): void {
  for (const file of link()) moduleAt(file).check();
}

async function start(operation: keyof typeof operations, request: string): Promise<void> {
  try {
    const value = await operations[operation](JSON.parse(request) as never, loadEntry);
    if (hasTicks()) await new Promise((resolve) => nextTick(resolve));
    reportRejections();
    call("settle", { value: value ?? null });
  } catch (error) {
    if (error instanceof Error) call("failing", rawStack(error));
    call("settle", { thrown: describeThrown(error) });
  }
}

/** Runs the timers that are due, and tells Go how long to wait for the next. */
function turn(): void {
  const wait = runDueTimers();
  if (wait !== undefined) call("wait", wait);
}

/** Starts one of the overlapping operations of a live session. */
async function begin(text: string): Promise<void> {
  const message = parse(text) as Message;
  try {
    const value = message.operation === "turn" && isSettled() ? reportRejections() : await perform(message, loadEntry);
    if (message.id) call("settle", { id: message.id, value: value ?? null });
  } catch (error) {
    call("settle", { id: message.id, thrown: describeThrown(isEngineError(error) ? takeFirstInterrupt(error) : error) });
  }
}

/** Whether a turn of the event loop, which takes a millisecond, would find nothing to run. */
function isSettled(): boolean {
  const next = earliest();
  return !hasTasks() && !hasTicks() && (!next || next.due > now() + 1);
}

function liveTurn(): void {
  reportRejections();
  let wait: number | undefined = 0;
  try {
    wait = runDueTimers(true);
  } catch (error) {
    warnUncaught(error);
  }
  if (wait !== 0 && isIdleAwaited() && !hasTasks() && !anyReferenced()) announceIdle();
  if (wait !== undefined) call("wait", wait);
}

function trackRejection(promise: object, reason: unknown, handled: number): void {
  if (handled) unhandledRejections.delete(promise);
  else unhandledRejections.set(promise, reason);
}

function isEngineError(reason: unknown): boolean {
  return reason instanceof Error && reason.name === "InternalError";
}

/** An interrupt can hit a caller too before it awaits its callee, whose rejection is the one that says where. */
function takeFirstInterrupt(last: unknown): unknown {
  const earlier = [...unhandledRejections].filter(([, reason]) => isEngineError(reason) && String(reason) === String(last));
  for (const [promise] of earlier) unhandledRejections.delete(promise);
  return earlier[0]?.[1] ?? last;
}

function reportRejections(): void {
  if (unhandledRejections.size === 0) return;
  const reasons = [...unhandledRejections.values()];
  // Ending one runaway can reject many promises.
  const firstInterrupt = reasons.findIndex(isEngineError);
  for (const [at, reason] of reasons.entries()) if (at === firstInterrupt || !isEngineError(reason)) warnUnhandled(reason);
  unhandledRejections.clear();
}
