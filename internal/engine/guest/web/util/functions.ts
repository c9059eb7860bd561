import { checkFunction } from "../../node/arguments.ts";
import { codedError, invalidType } from "../../node/errors.ts";
import { ambient, type Callback, nextTick } from "../ambient.ts";
import { format } from "./format.ts";

type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;

const custom = Symbol.for("nodejs.util.promisify.custom");

export function promisify(original: AnyFunction): AnyFunction {
  checkFunction(original, "original");
  const own = Reflect.get(original, custom) as AnyFunction | undefined;
  if (own) return Object.defineProperty(own, custom, { value: own, configurable: true });
  function promisified(this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => original.call(this, ...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value))));
  }
  return Object.defineProperties(promisified, { ...Object.getOwnPropertyDescriptors(original), [custom]: { value: promisified, configurable: true } });
}

promisify.custom = custom;

export function callbackify(original: AnyFunction): AnyFunction {
  checkFunction(original, "original");
  return function (...args): void {
    const callback = args.pop() as Callback;
    checkFunction(callback, "callback");
    const falsy = (reason: unknown): Error => Object.assign(codedError("ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value", Error), { reason });
    (original.apply(this, args) as Promise<unknown>).then(
      (value) => nextTick(() => callback.call(this, null, value)),
      (reason) => nextTick(() => callback.call(this, reason || falsy(reason))),
    );
  };
}

export function inherits(child: { prototype: object }, parent?: { prototype?: object }): void {
  if (!parent?.prototype) throw invalidType("superCtor", "a function with a prototype", parent);
  Object.defineProperty(child, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

export function deprecate(original: AnyFunction, message: string, code?: string): AnyFunction {
  let warned = false;
  function deprecated(this: unknown, ...args: unknown[]): unknown {
    if (!warned && !ambient.process.noDeprecation) ambient.process.emitWarning(message, "DeprecationWarning", code);
    warned = true;
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  Object.setPrototypeOf(deprecated, original);
  return Object.assign(deprecated, original.prototype && { prototype: original.prototype as object });
}

export function debuglog(section: string): AnyFunction {
  const { env, pid } = ambient.process;
  const name = section.toUpperCase();
  const patterns = env.NODE_DEBUG?.toUpperCase().split(",") ?? [];
  const enabled = patterns.some((pattern) => new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`).test(name));
  const log = (...values: unknown[]): void => void (enabled && ambient.process.stderr.write(`${name} ${pid}: ${format(...values)}\n`));
  return Object.assign(log, { enabled });
}
