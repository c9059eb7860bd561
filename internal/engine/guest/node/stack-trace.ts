// V8's stack trace API, on the frames that QuickJS prints.
import { currentStack, framesOfError, sourceFrames } from "../stack.ts";
import { callSiteOf } from "./call-site.ts";

type PrepareHook = (error: object, sites: object[]) => unknown;

const stacks = new WeakMap<object, unknown>();
let isPreparing = false;

/** The getter and setter of an error's `stack`, which as in V8 is written when it is first read. */
export function accessStack(error: object, frames: string, ...written: unknown[]): unknown {
  framesOfError.set(error, frames);
  if (written.length > 0) stacks.set(error, written[0]);
  if (!stacks.has(error)) stacks.set(error, prepare(error, withoutConstructors(error, frames.split("\n").filter(Boolean))));
  return stacks.get(error);
}

/** Frames are matched to `above` by name, which is all that they tell. If none matches, all stay, so that a position can be found. */
export function captureStackTrace(target: object, above?: { name?: string }): void {
  if (Object(target) !== target) throw new TypeError(`Invalid argument ${String(target)}`);
  const all = currentStack().split("\n");
  const frames = all.slice(above?.name ? all.findIndex((frame) => functionOf(frame) === above.name) + 1 : 0).join("\n");
  const access = (...written: unknown[]): unknown => accessStack(target, frames, ...written);
  Object.defineProperty(target, "stack", { get: access, set: access, enumerable: false, configurable: true });
  stacks.delete(target);
  framesOfError.set(target, frames);
}

/** Node's own value of Error.prepareStackTrace. */
export function prepareStackTrace(error: object, sites: object[]): string {
  return [Error.prototype.toString.call(error), ...sites.map(String)].join("\n    at ");
}

function functionOf(frame: string): string | undefined {
  return /^ +at (.*?) \(/.exec(frame)?.[1];
}

/** A stack starts where the error was constructed, and not in its classes. */
function withoutConstructors(error: object, frames: string[]): string[] {
  const classes = new Set<string | undefined>();
  for (let at = Object.getPrototypeOf(error) as object | null; at; at = Object.getPrototypeOf(at) as object | null) classes.add(at.constructor?.name);
  return frames.slice(Math.max(frames.findIndex((frame) => !classes.has(functionOf(frame))), 0));
}

function prepare(error: object, frames: string[]): unknown {
  const { prepareStackTrace: hook, stackTraceLimit } = Error as { prepareStackTrace?: unknown; stackTraceLimit?: number };
  const sites = sourceFrames(frames).slice(0, Math.max(stackTraceLimit ?? 0, 0)).map(callSiteOf);
  if (typeof hook !== "function" || isPreparing) return prepareStackTrace(error, sites);
  isPreparing = true;
  try {
    return (hook as PrepareHook)(error, sites);
  } finally {
    isPreparing = false;
  }
}
