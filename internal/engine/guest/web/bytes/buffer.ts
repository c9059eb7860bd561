import { call } from "../../bridge.ts";
import { checkInteger, checkString } from "../../node/arguments.ts";
import { codedError, invalidType } from "../../node/errors.ts";
import { customInspect, makeEnumerable } from "../classes.ts";
import { type Bytes, encodingNamed, findEncoding, isArrayBuffer, joinBytes, latin1, utf8, utf8Boundary, viewOf } from "./encodings.ts";
import { numberAccessors } from "./numbers.ts";

export const maxLength = Number.MAX_SAFE_INTEGER;
const inspectedBytes = 50;

type Needle = string | number | Uint8Array;

class NodeBuffer extends Uint8Array {
  override toString(encoding?: string, start = 0, end = this.length): string {
    return encodingNamed(encoding).decode(this.subarray(Math.max(start, 0), Math.max(end, 0)));
  }

  override toLocaleString(): string {
    return this.toString();
  }

  toJSON(): { type: string; data: number[] } {
    return { type: "Buffer", data: [...this] };
  }

  override slice(start?: number, end?: number): NodeBuffer {
    return this.subarray(start, end) as NodeBuffer;
  }

  equals(other: Uint8Array): boolean {
    return compare(this, other) === 0;
  }

  compare(target: Uint8Array, targetStart?: number, targetEnd?: number, start?: number, end?: number): number {
    return compare(this.subarray(start, end), checked("target", target).subarray(targetStart, targetEnd));
  }

  copy(target: Uint8Array, targetStart = 0, start = 0, end = this.length): number {
    checkInteger(Math.trunc(targetStart), "targetStart", 0, maxLength);
    checkInteger(Math.trunc(start), "sourceStart", 0, this.length);
    const room = checked("target", target).subarray(targetStart);
    const copied = this.subarray(start, end).subarray(0, room.length);
    room.set(copied);
    return copied.length;
  }

  write(text: string, ...rest: (number | string | undefined)[]): number {
    checkString(text, "string");
    const [[offset = 0, length = this.length], name] = splitEncoding(fromOffset(rest));
    checkInteger(offset, "offset", 0, this.length);
    checkInteger(length, "length", 0, this.length);
    const encoding = encodingNamed(name);
    const bytes = encoding.encode(text);
    const room = Math.min(length, this.length - offset, bytes.length);
    const end = encoding === utf8 ? utf8Boundary(bytes, room) : room - (encoding.name === "utf16le" ? room % 2 : 0);
    this.set(bytes.subarray(0, end), offset);
    return end;
  }

  override fill(value: Needle, ...rest: (number | string | undefined)[]): this {
    const [[start = 0, end = this.length], encoding] = splitEncoding(fromOffset(rest));
    checkInteger(start, "offset", 0, maxLength);
    checkInteger(end, "end", 0, this.length);
    if (value === "" || (typeof value !== "string" && !ArrayBuffer.isView(value))) return super.fill(Number(value), start, end);
    const pattern = typeof value === "string" ? encodingNamed(encoding).encode(value) : viewOf(value);
    if (pattern.length === 0) throw codedError("ERR_INVALID_ARG_VALUE", "The argument 'value' has no bytes to fill with");
    for (let at = start; at < end; at++) this[at] = pattern[(at - start) % pattern.length];
    return this;
  }

  override indexOf(value: Needle, ...rest: (number | string | undefined)[]): number {
    return search(this, value, rest, true);
  }

  override lastIndexOf(value: Needle, ...rest: (number | string | undefined)[]): number {
    return search(this, value, rest, false);
  }

  override includes(value: Needle, ...rest: (number | string | undefined)[]): boolean {
    return search(this, value, rest, true) >= 0;
  }

  swap16(): this {
    return swap(this, 2);
  }

  swap32(): this {
    return swap(this, 4);
  }

  swap64(): this {
    return swap(this, 8);
  }

  [customInspect](): string {
    const more = this.length - inspectedBytes;
    const shown = this.subarray(0, inspectedBytes).toHex().replace(/..(?!$)/g, "$& ");
    return `<Buffer ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? "s" : ""}` : ""}>`;
  }
}

/** The encoding is the last argument, however many numbers come before it. */
function splitEncoding(args: (number | string | undefined)[]): [numbers: (number | undefined)[], encoding: string | undefined] {
  const at = args.findIndex((argument) => typeof argument === "string");
  return at < 0 ? [args as number[], undefined] : [args.slice(0, at) as number[], (args[at] as string) || undefined];
}

function checked(name: string, value: unknown): Uint8Array {
  if (!(value instanceof Uint8Array)) throw invalidType(name, "an instance of Buffer or Uint8Array", value);
  return value;
}

function compare(left: Uint8Array, right: Uint8Array): number {
  const [a, b] = [checked("buf1", left).toHex(), checked("buf2", right).toHex()];
  return a < b ? -1 : Number(a > b);
}

function search(bytes: Uint8Array, value: Needle, rest: (number | string | undefined)[], forwards: boolean): number {
  const [[offset], name] = splitEncoding(rest);
  const encoding = encodingNamed(name);
  const needle = typeof value === "string" ? encoding.encode(value) : typeof value === "number" ? Uint8Array.of(value) : checked("value", value);
  let at = Math.trunc(Number(offset));
  if (Number.isNaN(at)) at = forwards ? 0 : bytes.length;
  if (at < 0) at += bytes.length;
  if (needle.length === 0) return Math.min(Math.max(at, 0), bytes.length);
  // A long stretch is searched faster by Go than by a script that stops at each likely byte.
  let tries = 1000;
  const findFirstByte = forwards ? Uint8Array.prototype.indexOf : Uint8Array.prototype.lastIndexOf;
  const unit = encoding.name === "utf16le" ? 2 : 1;
  for (at = forwards ? Math.max(at, 0) : at; at >= 0 && (at = findFirstByte.call(bytes, needle[0], at)) >= 0; at += forwards ? 1 : -1) {
    if (unit === 1 && tries-- === 0) {
      const start = forwards ? at : 0;
      const rest = viewOf(bytes).subarray(start, forwards ? undefined : at + needle.length);
      const found = call<number>("bytes.index", { bytes: rest.toBase64(), needle: needle.toBase64(), last: !forwards });
      return found < 0 ? found : start + found;
    }
    if (at % unit === 0 && needle.every((byte, index) => bytes[at + index] === byte)) return at;
  }
  return -1;
}

/** Without an offset, Node ignores the number that follows it. */
function fromOffset(rest: (number | string | undefined)[]): (number | string | undefined)[] {
  return rest[0] === undefined ? rest.map((argument, at) => (at === 1 ? undefined : argument)) : rest;
}

function swap<Swapped extends Uint8Array>(bytes: Swapped, size: number): Swapped {
  if (bytes.length % size) throw codedError("ERR_INVALID_BUFFER_SIZE", `Buffer size must be a multiple of ${size * 8}-bits`, RangeError);
  for (let at = 0; at < bytes.length; at += size) bytes.subarray(at, at + size).reverse();
  return bytes;
}

/** A Buffer on the same memory. */
export function asBuffer(bytes: Uint8Array): NodeBuffer {
  return new NodeBuffer((bytes as Bytes).buffer, bytes.byteOffset, bytes.length);
}

function from(value: unknown, encodingOrOffset?: unknown, length?: number): NodeBuffer {
  if (typeof value === "string") {
    return asBuffer(encodingNamed((typeof encodingOrOffset === "string" && encodingOrOffset) || undefined).encode(value));
  }
  if (isArrayBuffer(value)) {
    const offset = Number(encodingOrOffset) || 0;
    if (offset + (length ?? 0) > value.byteLength) throw codedError("ERR_BUFFER_OUT_OF_BOUNDS", '"offset" or "length" is outside of buffer bounds', RangeError);
    return new NodeBuffer(value, offset, length);
  }
  if (typeof value === "object" && value) {
    const source = value as { length?: unknown; type?: unknown; data?: unknown; [Symbol.toPrimitive]?(hint: string): unknown };
    const inner: unknown = source.valueOf?.();
    if (inner && inner !== value && typeof inner !== "number") return from(inner, encodingOrOffset, length);
    if (source.length !== undefined || ArrayBuffer.isView(value)) return new NodeBuffer(value as ArrayLike<number> as number[]);
    if (source.type === "Buffer" && Array.isArray(source.data)) return from(source.data);
    const text = source[Symbol.toPrimitive]?.("string");
    if (typeof text === "string") return from(text, encodingOrOffset);
  }
  throw invalidType("value", "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object", value);
}

function alloc(size: number, fill?: Needle, encoding?: string): NodeBuffer {
  checkInteger(typeof size === "number" ? Math.floor(size) : size, "size", 0, maxLength);
  const buffer = new NodeBuffer(size);
  return fill ? buffer.fill(fill, 0, buffer.length, encoding) : buffer;
}

function concat(list: Uint8Array[], length?: number): NodeBuffer {
  if (!Array.isArray(list)) throw invalidType("list", "an instance of Array", list);
  return asBuffer(joinBytes(list.map((part, index) => checked(`list[${index}]`, part)), list.length && length));
}

function byteLength(value: unknown, encoding?: string): number {
  if (typeof value !== "string") return viewOf(value, "string").length;
  const found = findEncoding(encoding) ?? utf8;
  // Node goes by the length of these, and takes it that every character counts.
  if (found.name === "hex") return value.length >>> 1;
  if (found.name.startsWith("base64")) return (value.replace(/(?<=[^])==$|=$/, "").length * 3) >>> 2;
  return found.encode(value).length;
}

function construct(value: unknown, encodingOrOffset?: unknown, length?: number): NodeBuffer {
  return typeof value === "number" ? alloc(value) : from(value, encodingOrOffset, length);
}

export type Buffer = NodeBuffer;

/** A function, since old packages call it with and without `new`. */
export const Buffer = Object.assign(construct, {
  prototype: NodeBuffer.prototype,
  poolSize: 8192,
  from,
  of: (...bytes: number[]): NodeBuffer => from(bytes),
  copyBytesFrom: (view: Uint8Array, offset = 0, length = view.length): NodeBuffer => from(viewOf(view.subarray(offset, offset + length))),
  alloc,
  allocUnsafe: (size: number): NodeBuffer => alloc(size),
  allocUnsafeSlow: (size: number): NodeBuffer => alloc(size),
  isBuffer: (value: unknown): value is NodeBuffer => value instanceof NodeBuffer,
  isEncoding: (name: unknown): boolean => typeof name === "string" && findEncoding(name) !== undefined,
  compare,
  concat,
  byteLength,
});

Object.defineProperties(Object.setPrototypeOf(Buffer, Uint8Array), { name: { value: "Buffer" }, [Symbol.species]: { value: NodeBuffer } });
Object.assign(NodeBuffer.prototype, { constructor: Buffer }, numberAccessors());
makeEnumerable(NodeBuffer.prototype);

// Undocumented, but parsers of network protocols call them.
for (const name of ["utf8", latin1.name, "ascii", "hex", "base64", "base64url", "ucs2"]) {
  Object.assign(NodeBuffer.prototype, {
    [`${name}Slice`](this: Uint8Array, start?: number, end?: number): string {
      return asBuffer(this).toString(name, start, end);
    },
    [`${name}Write`](this: Uint8Array, text: string, offset?: number, length?: number): number {
      return asBuffer(this).write(text, offset, length, name);
    },
  });
}
