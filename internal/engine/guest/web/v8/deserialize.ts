import { codedError } from "../../node/errors.ts";
import { asBuffer } from "../bytes/buffer.ts";
import type { Bytes } from "../bytes/encodings.ts";
import { errorTags, header, regExpFlags, viewTypes } from "./format.ts";

const constants = new Map<string, unknown>([["_", undefined], ["0", null], ["T", true], ["F", false]]);
const encodings: Partial<Record<string, string>> = { '"': "latin1", c: "utf16le", S: "utf8" };

function refuse(): never {
  throw new Error("Unable to deserialize cloned data.");
}

function define(holder: object, key: unknown, value: unknown, enumerable = true): void {
  Object.defineProperty(holder, String(key), { value, enumerable, writable: true, configurable: true });
}

class Reader {
  #bytes: Uint8Array;
  #at = header.length;
  #objects: unknown[] = [];

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  #raw(length: number): Bytes {
    if (this.#at + length > this.#bytes.length) refuse();
    return this.#bytes.slice(this.#at, (this.#at += length));
  }

  #number(): number {
    let number = 0;
    for (let scale = 1, byte = 128; byte > 127; scale *= 128) number += ((byte = this.#bytes[this.#at++] ?? refuse()) % 128) * scale;
    return number;
  }

  #tag(): string {
    while (this.#bytes[this.#at] === 0) this.#at++;
    return String.fromCharCode(this.#bytes[this.#at++] ?? refuse());
  }

  #double(): number {
    return new DataView(this.#raw(8).buffer).getFloat64(0, true);
  }

  #bigint(): bigint {
    const bits = this.#number();
    const size = this.#raw(bits >> 1).reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
    return bits % 2 ? -size : size;
  }

  #kept<Value>(object: Value): Value {
    this.#objects.push(object);
    return object;
  }

  /** Reads up to a closing tag, and the count that follows it. */
  #until(closing: string, take: (first: unknown) => unknown): void {
    for (let tag = this.#tag(); tag !== closing; tag = this.#tag()) take(this.value(tag));
    this.#number();
  }

  value(tag = this.#tag()): unknown {
    if (constants.has(tag)) return constants.get(tag);
    if (encodings[tag]) return asBuffer(this.#raw(this.#number())).toString(encodings[tag]);
    switch (tag) {
      case "I": {
        const zigzag = this.#number();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case "U":
        return this.#number();
      case "N":
        return this.#double();
      case "Z":
        return this.#bigint();
      case "^":
        return this.#objects[this.#number()] ?? refuse();
      case "A":
      case "a":
        return this.#array(tag === "A");
      case "r":
        return this.#error();
      default:
        return this.#container(tag) ?? this.#kept(this.#leaf(tag));
    }
  }

  #container(tag: string): object | undefined {
    if (!"o;'".includes(tag)) return undefined;
    const made = this.#kept(tag === "o" ? {} : tag === ";" ? new Map() : new Set());
    if (made instanceof Map) this.#until(":", (key) => made.set(key, this.value()));
    else if (made instanceof Set) this.#until(",", (item) => made.add(item));
    else this.#until("{", (key) => define(made, key, this.value()));
    return made;
  }

  #array(isDense: boolean): unknown[] {
    const items = this.#kept(Object.assign([] as unknown[], { length: this.#number() }));
    for (let index = 0; isDense && index < items.length; index++) {
      const tag = this.#tag();
      if (tag !== "-") items[index] = this.value(tag);
    }
    this.#until(isDense ? "$" : "@", (key) => define(items, key, this.value()));
    this.#number();
    return items;
  }

  #error(): Error {
    let tag = this.#tag();
    const errorClass = errorTags[tag];
    const error = this.#kept(new (errorClass ?? Error)());
    define(error, "stack", undefined, false);
    if (tag in errorTags) tag = this.#tag();
    for (; tag !== "."; tag = this.#tag()) {
      define(error, { m: "message", s: "stack", c: "cause" }[tag] ?? refuse(), this.value(), false);
    }
    return error;
  }

  /** An object that holds no other. */
  #leaf(tag: string): unknown {
    switch (tag) {
      case "D":
        return new Date(this.#double());
      case "y":
      case "x":
        return Object(tag === "y");
      case "n":
        return Object(this.#double());
      case "z":
        return Object(this.#bigint());
      case "s":
        return Object(this.value());
      case "R": {
        const [source, bits] = [String(this.value()), this.#number()];
        return new RegExp(source, regExpFlags.filter((_, bit) => bits & (1 << bit)).join(""));
      }
      case "B":
        return this.#raw(this.#number()).buffer;
      case "\\": {
        const [type, bytes] = [viewTypes[this.#number()] ?? refuse(), this.#raw(this.#number())];
        return type === "Buffer" ? asBuffer(bytes) : new (Reflect.get(globalThis, type) as Uint8ArrayConstructor)(bytes.buffer);
      }
      default:
        return refuse();
    }
  }
}

export function deserialize(view: unknown): unknown {
  if (!ArrayBuffer.isView(view)) throw codedError("ERR_INVALID_ARG_TYPE", "buffer must be a TypedArray or a DataView");
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  const [marker, version = 0] = bytes;
  if (marker !== header[0] || version < 13 || version > 15) throw new Error("Unable to deserialize cloned data due to invalid or unsupported version.");
  return new Reader(bytes).value();
}
