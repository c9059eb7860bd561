// The stores of every AsyncLocalStorage, and how they follow a callback or an await.
import { call } from "../bridge.ts";

export type Context = ReadonlyMap<object, unknown> | undefined;
type Callback = (...args: never[]) => unknown;

export let current: Context;
let isFollowing = false;

export function enter(context: Context): void {
  current = context;
}

export function within(context: Context, callback: Callback, thisArg: unknown, args: unknown[]): unknown {
  const outer = current;
  current = context;
  try {
    return Reflect.apply(callback, thisArg, args);
  } finally {
    current = outer;
  }
}

/** Makes a callback run in the context that holds now. */
export function bound<Given extends Callback>(callback: Given): Given {
  const context = current;
  return function (this: unknown, ...args: unknown[]): unknown {
    return within(context, callback, this, args);
  } as unknown as Given;
}

/** Promises get slower by it, so it waits for the first store. */
export function followPromises(): void {
  if (isFollowing) return;
  isFollowing = true;
  const { then: nativeThen } = Promise.prototype;
  const carried = (handler: unknown): unknown => (typeof handler === "function" ? bound(handler as Callback) : handler);
  // oxlint-disable-next-line no-thenable -- it replaces the method of promises.
  Object.assign(Promise.prototype, { then(onFulfilled: unknown, onRejected: unknown): unknown {
    return Reflect.apply(nativeThen, this, [carried(onFulfilled), carried(onRejected)]);
  } });

  const contexts = new WeakMap<object, Context>();
  // In the order of the events in quickjs/awaits.go. A job starts and ends with no context.
  const listeners = [
    function suspended(subject: object): void {
      contexts.set(subject, current);
    },
    function resuming(subject: object): void {
      current = contexts.get(subject);
    },
    function resumed(subject: object): void {
      contexts.set(subject, current);
      current = undefined;
    },
    bound as (then: object) => unknown,
  ];
  Object.defineProperty(globalThis, "__openclawAwait", { value: (event: number, subject: object): unknown => listeners[event](subject) });
  call("awaits.watch");
}
