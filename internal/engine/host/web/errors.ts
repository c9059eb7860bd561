import { codedError, invalidType } from "../node/errors.ts";
import { unsupported } from "../node/unsupported.ts";

export function outOfRange(name: string, expected: string, received: unknown): Error {
  return codedError("ERR_OUT_OF_RANGE", `The value of "${name}" is out of range. It must be ${expected}. Received ${String(received)}`, RangeError);
}

export function checkInteger(name: string, value: unknown, min: number, max: number): asserts value is number {
  if (typeof value !== "number") throw invalidType(name, "of type number", value);
  if (!Number.isInteger(value) || value < min || value > max) throw outOfRange(name, `an integer >= ${min} and <= ${max}`, value);
}

/** Refuses the options that would change a result and that we do not serve. */
export function refuseOptions(owner: string, options: object | null | undefined, names: string[]): void {
  const given = names.find((name) => Reflect.get(options ?? {}, name));
  if (given) throw unsupported(`${owner} with the ${given} option`);
}
