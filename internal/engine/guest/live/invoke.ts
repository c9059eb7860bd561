// Lets Go call what a plugin registered. What to call, with what and in which order is Go's business.
import { call } from "../bridge.ts";
import { copyArguments } from "../plugin/copy.ts";
import { type Fields, isObject } from "../plugin/metadata.ts";
import { follow, hold, type Ref } from "./held.ts";
import { task } from "./tasks.ts";

interface Splice {
  path: string[];
  ref?: Ref;
  callback?: number;
  async?: boolean;
  expired?: string;
  frozen?: boolean;
  set?: boolean;
  signal?: number;
}

export interface Encoded {
  value?: unknown;
  splices?: Splice[];
}

export interface Invocation {
  function: Ref;
  args: Encoded;
  scope: number;
  lasting: boolean;
  synchronous: boolean;
  keep: boolean;
  readFirstArg: boolean;
}

interface Controller {
  signal: unknown;
  abort(): void;
}

const controllers = new Map<number, Controller>();

export async function invoke({ function: target, args: encoded, scope, lasting, synchronous, keep, readFirstArg }: Invocation): Promise<Fields> {
  const path = target.path ?? [];
  const run = follow(target);
  if (typeof run !== "function") throw new TypeError(`${path.at(-1)} is not a function`);
  const args = decode(encoded) as unknown[];
  const holder = path.length > 0 ? follow({ ...target, path: path.slice(0, -1) }) : undefined;
  try {
    // A function that was itself an argument of a registration has no `this`.
    const returned: unknown = Reflect.apply(run, Array.isArray(holder) ? undefined : holder, args);
    const wasPromise = isObject(returned) && typeof returned.then === "function";
    const value: unknown = wasPromise && !synchronous ? await returned : returned;
    const shown = keep ? { value: copyArguments([value])[0], kept: { held: hold(value) } } : { value };
    return { ...shown, wasPromise, firstArg: readFirstArg ? args[0] : undefined };
  } finally {
    if (!lasting) controllers.delete(scope);
  }
}

export function abort(scope: number): void {
  controllers.get(scope)?.abort();
  controllers.delete(scope);
}

export function decode(encoded: Encoded): unknown {
  for (const splice of encoded.splices ?? []) {
    const holder = splice.path.slice(0, -1).reduce((parent, key) => parent[key] as Fields, encoded as Fields);
    const key = splice.path.at(-1) ?? "";
    holder[key] = revive(splice, holder[key]);
  }
  return encoded.value;
}

function freeze(value: unknown): unknown {
  if (isObject(value)) Object.values(value).forEach(freeze);
  return Object.freeze(value);
}

function revive({ ref, callback, async, expired, signal, frozen, set }: Splice, plain: unknown): unknown {
  if (frozen) return freeze(plain);
  if (set) return new Set(plain as string[]);
  if (ref) return follow(ref);
  if (signal) return controllerOf(signal).signal;
  if (!callback) return undefined;
  if (async) return async (...args: unknown[]): Promise<unknown> => decode(await task<Encoded>("callback", { callback, args, expired }));
  return (...args: unknown[]): unknown => decode(call<Encoded>("callback", { callback, args, expired }));
}

function controllerOf(scope: number): Controller {
  const controller = controllers.get(scope) ?? new (Reflect.get(globalThis, "AbortController") as new () => Controller)();
  controllers.set(scope, controller);
  return controller;
}
