import * as types from "../builtins/util/types.ts";
import { DOMException } from "./dom/exception.ts";

const errorClasses = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const uncloneableTags = /^(Promise|Weak\w+|\w*Generator|.* Iterator|Symbol|URL\w*)$/;

function refuse(value: unknown): never {
  throw new DOMException(`${typeof value === "object" ? `#<${value?.constructor?.name}>` : String(value)} could not be cloned.`, "DataCloneError");
}

function cloneError(error: Error, clone: (value: unknown) => unknown): Error {
  if (Reflect.get(error, Symbol.toStringTag) === "DOMException") return new DOMException(error.message, error.name);
  const errorClass = errorClasses.find(({ name }) => name === error.name) ?? Error;
  const copy = new errorClass(Object.hasOwn(error, "message") ? error.message : undefined, Object.hasOwn(error, "cause") ? { cause: clone(error.cause) } : {});
  return Object.defineProperty(copy, "stack", { value: error.stack, writable: true, configurable: true });
}

/** Copies an object whose worth is not in its properties or entries, or returns undefined. */
function cloneBuiltin(value: object, clone: (value: unknown) => unknown): object | undefined {
  if (value instanceof Date) return new Date(value);
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof Error) return cloneError(value, clone);
  if (value instanceof ArrayBuffer) return value.slice(0);
  const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (ArrayBuffer.isView(value)) {
    const viewClass = Reflect.get(globalThis, tag) as Uint8ArrayConstructor;
    return new viewClass(clone(value.buffer) as ArrayBuffer, value.byteOffset, (value as Uint8Array).length ?? value.byteLength);
  }
  if (uncloneableTags.test(tag)) refuse(value);
  // Nothing can change a Blob, and shared memory stays shared.
  if (tag === "Blob" || tag === "File" || value instanceof SharedArrayBuffer) return value;
  return tag !== "Object" && types.isBoxedPrimitive(value) ? (Object(value.valueOf()) as object) : undefined;
}

export function structuredClone(original: unknown, options?: { transfer?: Iterable<ArrayBuffer> }): unknown {
  const copies = new Map<object, object>();

  function clone(value: unknown): unknown {
    if (typeof value === "function" || typeof value === "symbol") refuse(value);
    if (typeof value !== "object" || value === null) return value;
    const known = copies.get(value);
    if (known) return known;
    const plain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
    const builtin = plain ? undefined : cloneBuiltin(value, clone);
    const copy = builtin ?? (value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? Object.assign([], { length: value.length }) : {});
    copies.set(value, copy);
    if (builtin) return copy;
    if (value instanceof Map) for (const [key, item] of value) (copy as Map<unknown, unknown>).set(clone(key), clone(item));
    else if (value instanceof Set) for (const item of value) (copy as Set<unknown>).add(clone(item));
    else for (const [key, item] of Object.entries(value)) Object.defineProperty(copy, key, { value: clone(item), writable: true, enumerable: true, configurable: true });
    return copy;
  }

  const copy = clone(original);
  for (const buffer of options?.transfer ?? []) buffer.transfer();
  return copy;
}
