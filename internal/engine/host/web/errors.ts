import { unsupported } from "../node/unsupported.ts";
import { inspect } from "./util/inspect.ts";

/** An error with one of Node's codes, which is what programs test. */
export function coded(code: string, message: string, errorClass: ErrorConstructor = Error): Error {
  return Object.assign(new errorClass(message), { code });
}

export function wrongType(name: string, expected: string, received: unknown): Error {
  return coded("ERR_INVALID_ARG_TYPE", `The "${name}" argument must be ${expected}. Received ${inspect(received, { depth: 0 })}`, TypeError);
}

export function outOfRange(name: string, expected: string, received: unknown): Error {
  return coded("ERR_OUT_OF_RANGE", `The value of "${name}" is out of range. It must be ${expected}. Received ${String(received)}`, RangeError);
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== "function") throw wrongType(name, "of type function", value);
}

export function checkString(name: string, value: unknown): asserts value is string {
  if (typeof value !== "string") throw wrongType(name, "of type string", value);
}

export function checkInteger(name: string, value: unknown, min: number, max: number): asserts value is number {
  if (typeof value !== "number") throw wrongType(name, "of type number", value);
  if (!Number.isInteger(value) || value < min || value > max) throw outOfRange(name, `an integer >= ${min} and <= ${max}`, value);
}

/** Refuses the options that would change a result and that we do not serve. */
export function refuseOptions(owner: string, options: object | null | undefined, names: string[]): void {
  const given = names.find((name) => Reflect.get(options ?? {}, name));
  if (given) throw unsupported(`${owner} with the ${given} option`);
}
