import { call } from "../bridge.ts";
import { chooseZone } from "../language/zone.ts";
import { noteAbsentVariable } from "../plugin/reads.ts";
import { isWindows } from "./machine.ts";

type Variables = Record<string, string | undefined>;

const variables = call<Variables>("process.env");

/** Windows ignores the case of a variable's name. */
function nameOf(key: string | symbol): string | symbol {
  if (!isWindows || typeof key === "symbol") return key;
  return Object.keys(variables).find((name) => name.toUpperCase() === key.toUpperCase()) ?? key;
}

/** A copy of the environment, whose values are always strings. */
export const env = new Proxy(variables, {
  get: (_, key): unknown => Reflect.get(variables, nameOf(key)) ?? noteAbsentVariable(key),
  has: (_, key) => nameOf(key) in variables || Boolean(noteAbsentVariable(key)),
  set(_, key, value): boolean {
    if (key === "TZ") chooseZone(`${value}`);
    return Reflect.set(variables, nameOf(key), `${value}`);
  },
  deleteProperty(_, key): boolean {
    if (key === "TZ") chooseZone(undefined);
    return Reflect.deleteProperty(variables, nameOf(key));
  },
});
