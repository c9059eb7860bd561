import { call } from "../bridge.ts";
import { warnUncaught } from "../thrown.ts";
import { checkFunction } from "./arguments.ts";
import { bound, enter } from "./async-context.ts";
import { anyReferenced, dequeue, earliest, type Task } from "./timer-queue.ts";

const ticks: (() => unknown)[] = [];
const resolved = Promise.resolve();
/** The job that is to run the ticks. Two would wait for each other. */
let waitForJobs: (() => void) | undefined;
/** The timer with which the latest turn began. */
let lastRun: Task | undefined;

/** Milliseconds since the session started. */
export function now(): number {
  return call("clock");
}

/** Runs the next timer if it is due. Returns the milliseconds to wait before the next turn, or undefined if no timer is left. */
export function runDueTimers(keepsRunning = false): number | undefined {
  lastRun = undefined;
  enter(undefined);
  // An interrupt may have hit the job that was to run them.
  if (hasTicks()) {
    runTicks();
    return 0;
  }
  const next = earliest();
  if (!next || !(keepsRunning || anyReferenced())) return undefined;
  const wait = next.due - now();
  if (wait > 0) return wait;
  dequeue(next);
  lastRun = next;
  next.run();
  runTicks();
  // The promise jobs that follow may schedule more.
  return 0;
}

/** Keeps an interval whose callback was interrupted from holding the engine again. */
export function stopLastTimer(): void {
  if (lastRun) dequeue(lastRun);
}

export function queueMicrotask(callback: () => unknown): void {
  checkFunction(callback, "callback");
  void resolved.then(() => runDetached(callback));
}

export function nextTick(callback: (...args: unknown[]) => unknown, ...args: unknown[]): void {
  checkFunction(callback, "callback");
  if (ticks.push(bound(() => callback(...args))) > 1) return;
  // As in Node, ticks wait until no other promise job is left.
  const wait = (): void => {
    if (waitForJobs !== wait) return;
    if (__openclawHasJobs()) void resolved.then(wait);
    else runTicks();
  };
  void resolved.then((waitForJobs = wait));
}

export function hasTicks(): boolean {
  return ticks.length > 0;
}

/** Ends a loop of ticks that was interrupted. */
export function forgetTicks(): void {
  ticks.length = 0;
}

function runTicks(): void {
  while (ticks.length > 0) for (const tick of ticks.splice(0)) runDetached(tick);
}

/** A promise job has no caller to throw to. */
function runDetached(callback: () => unknown): void {
  try {
    callback();
  } catch (error) {
    warnUncaught(error);
  }
}
