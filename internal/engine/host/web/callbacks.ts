import { type Callback, nextTick } from "./ambient.ts";

/** Gives a synchronous function Node's other form, in which a last argument receives the result. */
export function withCallback(compute: (...args: never[]) => unknown): (...args: unknown[]) => unknown {
  return (...args) => {
    const callback = typeof args.at(-1) === "function" ? (args.pop() as Callback) : undefined;
    const result = compute(...(args as never[]));
    return callback ? nextTick(() => callback(null, result)) : result;
  };
}
