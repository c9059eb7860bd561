import { call } from "../bridge.ts";

/** A function of Node's, or an object of them. */
export interface Member {
  (...args: unknown[]): unknown;
  [name: string]: Member;
}

export const process = Reflect.get(globalThis, "process") as Member;

export function builtin(name: string): Member {
  return process.getBuiltinModule(name) as Member;
}

type Around = (proceed: (args: unknown[]) => unknown, args: unknown[], self: Member) => unknown;

/** Wraps a function or a class, if there is one, and keeps its properties. */
export function replace(holder: Member, name: string, around: Around): void {
  const original = holder[name];
  if (typeof original !== "function") return;
  holder[name] = new Proxy(original, {
    apply: (_, self, args): unknown => around((given) => Reflect.apply(original, self, given), args, self as Member),
    construct: (_, args, target): object => around((given) => Reflect.construct(original, given, target), args, original) as object,
  });
}

/** Tells Go what the plugin tried, as in "start git", and returns the error for it. */
export function refusal(code: string, action: string): unknown {
  try {
    return call("guard.refuse", { code, action });
  } catch (error) {
    return error;
  }
}

/** Fails a call that takes a callback last. */
export function failCallback(args: unknown[], error: unknown): void {
  const done = args.at(-1);
  if (typeof done !== "function") throw error;
  process.nextTick(done, error);
}
