import * as types from "../../builtins/util/types.ts";
import { asBuffer, Buffer } from "../bytes/buffer.ts";
import { errorTags, header, regExpFlags, viewTypes } from "./format.ts";

const uncloneableTags = /^(Promise|Weak\w+|\w*Generator|.* Iterator|Symbol|SharedArrayBuffer)$/;

function refuse(value: unknown): never {
  throw new Error(`${typeof value === "object" ? `#<${value?.constructor?.name}>` : String(value)} could not be cloned.`);
}

function isIndex(key: string): boolean {
  return String(Number(key) >>> 0) === key;
}

class Writer {
  bytes: number[] = [...header];
  #ids = new Map<object, number>();

  #tag(tag: string, ...numbers: number[]): void {
    if (tag) this.bytes.push(tag.charCodeAt(0));
    for (let rest of numbers) {
      for (; rest > 127; rest = Math.floor(rest / 128)) this.bytes.push(128 + (rest % 128));
      this.bytes.push(rest);
    }
  }

  #raw(bytes: Uint8Array): void {
    for (const byte of bytes) this.bytes.push(byte);
  }

  #double(tag: string, value: number): void {
    this.#tag(tag);
    this.#raw(new Uint8Array(Float64Array.of(value).buffer));
  }

  #bigint(tag: string, value: bigint): void {
    const words: bigint[] = [];
    for (let rest = value < 0n ? -value : value; rest > 0n; rest >>= 64n) words.push(rest);
    this.#tag(tag, words.length * 16 + Number(value < 0n));
    this.#raw(new Uint8Array(BigUint64Array.from(words).buffer));
  }

  #string(text: string): void {
    const isWide = /[\u0100-\uffff]/.test(text);
    const bytes = Buffer.from(text, isWide ? "utf16le" : "latin1");
    const start = this.bytes.length;
    this.#tag(isWide ? "c" : '"', bytes.length);
    // Wide text starts at an even offset.
    if (isWide && this.bytes.length % 2) this.bytes.splice(start, 0, 0);
    this.#raw(bytes);
  }

  value(value: unknown): void {
    if (value === undefined) this.#tag("_");
    else if (value === null) this.#tag("0");
    else if (typeof value === "boolean") this.#tag(value ? "T" : "F");
    else if (typeof value === "string") this.#string(value);
    else if (typeof value === "bigint") this.#bigint("Z", value);
    else if (typeof value === "object") this.#object(value);
    else if (typeof value !== "number") refuse(value);
    else if (Object.is(value | 0, value)) this.#tag("I", ((value << 1) ^ (value >> 31)) >>> 0);
    else this.#double("N", value);
  }

  #object(value: object): void {
    const id = this.#ids.get(value);
    if (id !== undefined) return this.#tag("^", id);
    this.#ids.set(value, this.#ids.size);
    const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (types.isProxy(value) || uncloneableTags.test(type)) refuse(value);
    if (Array.isArray(value)) this.#array(value);
    else if (value instanceof Date) this.#double("D", value.getTime());
    else if (value instanceof RegExp) this.#regExp(value);
    else if (value instanceof Map) this.#collection(";", [...value].flat(), ":");
    else if (value instanceof Set) this.#collection("'", [...value], ",");
    else if (value instanceof Error) this.#error(value);
    else if (value instanceof ArrayBuffer) this.#block("B", [], new Uint8Array(value));
    else if (ArrayBuffer.isView(value)) {
      this.#block("\\", [viewTypes.indexOf(Buffer.isBuffer(value) ? "Buffer" : type)], new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    } else if (types.isBoxedPrimitive(value)) this.#boxed(value.valueOf());
    else {
      this.#tag("o");
      this.#tag("{", this.#properties(value, Object.keys(value)));
    }
  }

  #properties(holder: object, keys: string[]): number {
    for (const key of keys) {
      this.value(isIndex(key) ? Number(key) : key);
      this.value(Reflect.get(holder, key));
    }
    return keys.length;
  }

  #array(items: unknown[]): void {
    const { length } = items;
    const keys = Object.keys(items);
    const isDense = length === 0 || keys[length - 1] === String(length - 1);
    this.#tag(isDense ? "A" : "a", length);
    if (isDense) for (let index = 0; index < length; index++) this.value(items[index]);
    this.#tag(isDense ? "$" : "@", this.#properties(items, isDense ? keys.slice(length) : keys), length);
  }

  #collection(opening: string, items: unknown[], closing: string): void {
    this.#tag(opening);
    for (const item of items) this.value(item);
    this.#tag(closing, items.length);
  }

  #block(tag: string, numbers: number[], bytes: Uint8Array): void {
    this.#tag(tag, ...numbers, bytes.length);
    this.#raw(bytes);
  }

  #regExp({ source, flags }: RegExp): void {
    this.#tag("R");
    this.#string(source);
    this.#tag("", regExpFlags.reduce((bits, flag, bit) => bits | (Number(flags.includes(flag)) << bit), 0));
  }

  #error(error: Error): void {
    const field = (tag: string, value: unknown): void => {
      this.#tag(tag);
      this.value(value);
    };
    this.#tag("r");
    this.#tag(Object.entries(errorTags).find(([, { name }]) => name === error.name)?.[0] ?? "");
    if (Object.hasOwn(error, "message")) field("m", String(error.message));
    if (typeof error.stack === "string") field("s", error.stack);
    if (Object.hasOwn(error, "cause")) field("c", error.cause);
    this.#tag(".");
  }

  #boxed(value: unknown): void {
    if (typeof value === "boolean") this.#tag(value ? "y" : "x");
    else if (typeof value === "number") this.#double("n", value);
    else if (typeof value === "bigint") this.#bigint("z", value);
    else {
      this.#tag("s");
      this.value(value);
    }
  }
}

export function serialize(value: unknown): Buffer {
  const writer = new Writer();
  writer.value(value);
  return asBuffer(Uint8Array.from(writer.bytes));
}
