// V8's stack trace API, on the frames that QuickJS prints.
import { callSiteOf } from "./call-site.ts";

type PrepareHook = (error: object, sites: object[]) => unknown;

const NativeError = Error;

/** The value of Error.prepareStackTrace. */
export let prepareHook: unknown;
let preparing = false;

// QuickJS writes a new error's stack without asking anyone, so while there is a hook, this stands in for Error.
const HookedError = new Proxy(NativeError, {
  apply: (_, __, args) => withStack(Reflect.construct(NativeError, args), callerFrames()),
  construct: (_, args, target) => withStack(Reflect.construct(NativeError, args, target), callerFrames()),
});

export function setPrepareHook(hook: unknown): void {
  prepareHook = hook;
  globalThis.Error = typeof hook === "function" ? HookedError : NativeError;
}

/** Frames are matched to `above` by name, which is all that they tell. If none matches, all stay, so that a position can be found. */
export function captureStackTrace(target: object, above?: { name?: string }): void {
  if (Object(target) !== target) throw new TypeError(`Invalid argument ${String(target)}`);
  const frames = callerFrames();
  withStack(target, frames.slice(above?.name ? frames.findIndex((frame) => frame.startsWith(`    at ${above.name} (`)) + 1 : 0));
}

/** The frames above the function that calls this one. */
function callerFrames(): string[] {
  return String(new NativeError().stack).split("\n").slice(2, -1);
}

function withStack(target: object, frames: string[]): object {
  let value: unknown;
  if (typeof prepareHook === "function" && !preparing) {
    preparing = true;
    try {
      value = (prepareHook as PrepareHook)(target, frames.map((frame) => callSiteOf(frame)));
    } finally {
      preparing = false;
    }
  } else {
    value = [NativeError.prototype.toString.call(target), ...frames].join("\n");
  }
  return Object.defineProperty(target, "stack", { value, writable: true, configurable: true });
}
