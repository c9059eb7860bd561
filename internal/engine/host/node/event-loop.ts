import { call } from "../bridge.ts";
import { warnUncaught } from "../thrown.ts";
import { checkFunction } from "./arguments.ts";

export interface Task {
  /** On the clock of `now`. */
  due: number;
  /** Whether the task is a reason to keep waiting. */
  referenced: boolean;
  run(): void;
}

/** What is scheduled, oldest first. */
export const tasks = new Set<Task>();

const ticks: (() => unknown)[] = [];
const resolved = Promise.resolve();

/** Milliseconds since the session started. */
export function now(): number {
  return call("clock");
}

/** Runs the next timer if it is due. Returns the milliseconds to wait before the next turn, or undefined if no timer is left. */
export function runDueTimers(keepsRunning = false): number | undefined {
  let next: Task | undefined;
  let referenced = keepsRunning;
  for (const task of tasks) {
    referenced ||= task.referenced;
    if (!next || task.due < next.due) next = task;
  }
  if (!next || !referenced) return undefined;
  const wait = next.due - now();
  if (wait > 0) return wait;
  tasks.delete(next);
  next.run();
  runTicks();
  // The promise jobs that follow may schedule more.
  return 0;
}

export function queueMicrotask(callback: () => unknown): void {
  checkFunction(callback, "callback");
  void resolved.then(() => runDetached(callback));
}

export function nextTick(callback: (...args: unknown[]) => unknown, ...args: unknown[]): void {
  checkFunction(callback, "callback");
  if (ticks.push(() => callback(...args)) === 1) void resolved.then(runTicks);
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
