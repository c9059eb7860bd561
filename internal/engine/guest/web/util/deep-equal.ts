import * as types from "../../builtins/util/types.ts";
import { viewOf } from "../bytes/encodings.ts";
import { URL } from "../url/url.ts";

type Equal = (a: unknown, b: unknown) => boolean;

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function tagOf(value: object): string {
  return Object.prototype.toString.call(value);
}

function sameInAnyOrder(left: unknown[], right: unknown[], equal: Equal): boolean {
  const takeMatch = (item: unknown): boolean => {
    const at = right.findIndex((candidate) => equal(item, candidate));
    return at >= 0 && right.splice(at, 1).length > 0;
  };
  return left.length === right.length && left.every(takeMatch);
}

/** What an object holds apart from its enumerable properties. */
function innerState(value: object): unknown[] {
  if (Array.isArray(value)) return [value.length];
  if (value instanceof Date) return [value.getTime()];
  if (value instanceof RegExp) return [value.source, value.flags, value.lastIndex];
  if (value instanceof Error) return [value.name, value.message, value.cause, Reflect.get(value, "errors")];
  if (value instanceof DataView || value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) return [viewOf(value).toHex()];
  if (tagOf(value) === "[object Object]") return [];
  if (tagOf(value) === "[object URL]" && value instanceof URL) return [value.href];
  return types.isBoxedPrimitive(value) ? [value.valueOf()] : [];
}

/** Node's deep equality. The loose kind compares primitives with `==`, and ignores prototypes and symbols. */
export function deepEqual(actual: unknown, expected: unknown, strict: boolean): boolean {
  const comparing: [object, object][] = [];
  const keysOf = (value: object): (string | symbol)[] =>
    strict ? Reflect.ownKeys(value).filter((key) => Object.prototype.propertyIsEnumerable.call(value, key)) : Object.keys(value);

  function sameContents(a: object, b: object): boolean {
    if (a instanceof WeakMap || a instanceof WeakSet || a instanceof Promise) return false;
    const [keys, otherKeys, otherState] = [keysOf(a), new Set(keysOf(b)), innerState(b)];
    return (
      keys.length === otherKeys.size &&
      innerState(a).every((part, index) => equal(part, otherState[index])) &&
      keys.every((key) => otherKeys.has(key) && equal(Reflect.get(a, key), Reflect.get(b, key))) &&
      (!(a instanceof Map || a instanceof Set) || sameInAnyOrder([...a], [...(b as Set<unknown>)], equal))
    );
  }

  function equal(a: unknown, b: unknown): boolean {
    if (Object.is(a, b)) return true;
    // oxlint-disable-next-line eqeqeq -- this is what makes it loose.
    if (!isObject(a) || !isObject(b)) return !strict && !isObject(a) && !isObject(b) && a == b;
    if (tagOf(a) !== tagOf(b) || (strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b))) return false;
    if (comparing.some(([left, right]) => left === a && right === b)) return true;
    comparing.push([a, b]);
    const same = sameContents(a, b);
    comparing.pop();
    return same;
  }

  return equal(actual, expected);
}
