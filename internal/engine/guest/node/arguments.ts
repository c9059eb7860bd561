import { invalidType, outOfRange } from "./errors.ts";
import { unsupported } from "./unsupported.ts";

export function checkFunction(value: unknown, name: string): asserts value is (...args: unknown[]) => unknown {
  if (typeof value !== "function") throw invalidType(name, "of type function", value);
}

export function checkString(value: unknown, name: string): asserts value is string {
  if (typeof value !== "string") throw invalidType(name, "of type string", value);
}

export function checkInteger(value: unknown, name: string, min: number, max: number): asserts value is number {
  if (typeof value !== "number") throw invalidType(name, "of type number", value);
  if (!Number.isInteger(value) || value < min || value > max) throw outOfRange(name, `an integer >= ${min} and <= ${max}`, value);
}

/** Refuses the options that would change a result and that we do not serve. */
export function refuseOptions(owner: string, options: object | null | undefined, names: string[]): void {
  const given = names.find((name) => Reflect.get(options ?? {}, name));
  if (given) throw unsupported(`${owner} with the ${given} option`);
}
