// What `inspect` says about each kind of object, apart from its properties.
import * as types from "../../builtins/util/types.ts";
import { counted, showPrimitive } from "./show-primitive.ts";

export interface Outline {
  /** Comes before the brackets. */
  label: string;
  /** Set when the label says it all, unless there are properties. */
  standsAlone?: boolean;
  /** Set for a list, whose indexes are not shown as properties. */
  list?: ArrayLike<unknown>;
  contents?(show: (value: unknown) => string): string[];
  /** Properties to show although they are not enumerable. */
  hidden?: string[];
}

export function className(value: object): string | undefined {
  for (let at: object | null = value; at; at = Object.getPrototypeOf(at) as object | null) {
    const maker: unknown = Object.getOwnPropertyDescriptor(at, "constructor")?.value;
    if (typeof maker === "function" && maker.name && Object.prototype.isPrototypeOf.call(maker.prototype ?? {}, value)) return maker.name;
  }
  return Object.getPrototypeOf(value) ? "Object" : undefined;
}

function functionLabel(value: { name: string }): string {
  if (/^class\b/.test(Function.prototype.toString.call(value))) {
    const parent = (Object.getPrototypeOf(value) as { name?: string }).name;
    return `[class ${value.name || "(anonymous)"}${parent ? ` extends ${parent}` : ""}]`;
  }
  return `[${className(value) ?? "Function"}${value.name ? `: ${value.name}` : " (anonymous)"}]`;
}

function errorLabel(error: Error, name: string): string {
  const stack = typeof error.stack === "string" ? error.stack.trimEnd() : "";
  const text = stack || Error.prototype.toString.call(error);
  const named = name.endsWith("Error") ? text.replace(/^Error\b/, name) : text;
  return named.includes("\n    at ") ? named : `[${named}]`;
}

export function outlineOf(value: object): Outline {
  const name = className(value);
  const tag: unknown = Reflect.get(value, Symbol.toStringTag);
  const suffix = typeof tag === "string" && tag !== name && !Object.prototype.propertyIsEnumerable.call(value, Symbol.toStringTag) ? ` [${tag}]` : "";
  const label = (size = ""): string => (name ? name + size + suffix : `[${suffix ? (tag as string) : "Object"}: null prototype]`);
  if (typeof value === "function") return { label: functionLabel(value), standsAlone: true };
  if (Array.isArray(value) || types.isTypedArray(value) || types.isArgumentsObject(value)) {
    const list = value as unknown[];
    return { label: name === "Array" ? "" : name === "Object" ? "[Arguments]" : label(`(${list.length})`), list };
  }
  if (name === "Object" && !suffix) return { label: "" };
  if (value instanceof Error) return { label: errorLabel(value, name ?? ""), standsAlone: true, hidden: ["cause", "errors"] };
  if (types.isMap(value)) {
    const map = value as Map<unknown, unknown>;
    return { label: label(`(${map.size})`), contents: (show) => [...map].map(([key, item]) => `${show(key)} => ${show(item)}`) };
  }
  if (types.isSet(value)) return { label: label(`(${(value as Set<unknown>).size})`), contents: (show) => [...(value as Set<unknown>)].map(show) };
  if (types.isDate(value)) return { label: (value as Date).toJSON() ?? "Invalid Date", standsAlone: true };
  if (types.isRegExp(value)) return { label: RegExp.prototype.toString.call(value), standsAlone: true };
  if (types.isBoxedPrimitive(value)) return { label: `[${name}: ${showPrimitive(value.valueOf())}]`, standsAlone: true };
  if (types.isWeakMap(value) || types.isWeakSet(value)) return { label: label(), contents: () => ["<items unknown>"] };
  // No script can read a promise's state.
  if (types.isPromise(value)) return { label: label(), contents: () => ["<unknown>"] };
  if (types.isAnyArrayBuffer(value)) return { label: label(), contents: () => memoryContents(new Uint8Array(value as ArrayBuffer)) };
  return { label: label() };
}

function memoryContents(bytes: Uint8Array): string[] {
  const limit = 100;
  const more = bytes.length > limit ? ` ... ${counted(bytes.length - limit, "more byte")}` : "";
  return [`[Uint8Contents]: <${bytes.subarray(0, limit).toHex().replace(/..(?!$)/g, "$& ")}${more}>`, `[byteLength]: ${bytes.length}`];
}
