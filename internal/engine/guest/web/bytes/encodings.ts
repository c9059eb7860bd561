import { call } from "../../bridge.ts";
import { codedError, invalidType } from "../../node/errors.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Encoding {
  name: string;
  encode(text: string): Bytes;
  decode(bytes: Uint8Array): string;
}

function fromCodes(codes: Uint8Array | Uint16Array): string {
  // A call takes only so many arguments.
  const step = 8192;
  let text = "";
  for (let at = 0; at < codes.length; at += step) text += Reflect.apply(String.fromCharCode, null, codes.subarray(at, at + step)) as string;
  return text;
}

function toCodes<Codes extends Uint8Array | Uint16Array>(text: string, codes: Codes): Codes {
  for (let at = 0; at < text.length; at++) codes[at] = text.charCodeAt(at);
  return codes;
}

/** Of each character, Node's decoders look at the low byte alone. */
function lowBytes(text: string): string {
  return text.replace(/[\u0100-\uffff]/g, (character) => String.fromCharCode(character.charCodeAt(0) & 0xff));
}

/** Node takes both alphabets, skips what is in neither, and stops at the padding. */
function fromBase64(text: string): Bytes {
  const digits = lowBytes(text).split("=", 1).join().replaceAll("-", "+").replaceAll("_", "/").replace(/[^A-Za-z0-9+/]+/g, "");
  return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

/** Node stops at the first pair that is not hexadecimal. */
function fromHex(given: string): Bytes {
  const text = lowBytes(given);
  const end = `${text}.`.search(/[^0-9a-f]/i);
  return Uint8Array.fromHex(text.slice(0, end - (end % 2)));
}

export const utf8: Encoding = {
  name: "utf8",
  encode: (text) => Uint8Array.fromBase64(call("utf8.encode", text)),
  decode: (bytes) => call("utf8.decode", bytes.toBase64()),
};

export const latin1: Encoding = { name: "latin1", encode: (text) => toCodes(text, new Uint8Array(text.length)), decode: fromCodes };

const utf16le: Encoding = {
  name: "utf16le",
  encode: (text) => new Uint8Array(toCodes(text, new Uint16Array(text.length)).buffer),
  decode: (bytes) => fromCodes(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
};

const encodings = new Map<string, Encoding>([
  ["utf8", utf8],
  ["utf-8", utf8],
  ["latin1", latin1],
  ["binary", latin1],
  ...["utf16le", "utf-16le", "ucs2", "ucs-2"].map((name) => [name, utf16le] as const),
  ["ascii", { name: "ascii", encode: latin1.encode, decode: (bytes) => fromCodes(bytes.map((byte) => byte & 0x7f)) }],
  ["hex", { name: "hex", encode: fromHex, decode: (bytes) => bytes.toHex() }],
  ["base64", { name: "base64", encode: fromBase64, decode: (bytes) => bytes.toBase64() }],
  ["base64url", { name: "base64url", encode: fromBase64, decode: (bytes) => bytes.toBase64({ alphabet: "base64url", omitPadding: true }) }],
]);

export function findEncoding(name: unknown): Encoding | undefined {
  return encodings.get(String(name).toLowerCase());
}

export function encodingNamed(name: unknown = "utf8"): Encoding {
  const found = findEncoding(name);
  if (!found) throw codedError("ERR_UNKNOWN_ENCODING", `Unknown encoding: ${String(name)}`);
  return found;
}

export function isArrayBuffer(value: unknown): value is ArrayBuffer {
  return value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;
}

/** The memory of an ArrayBuffer or of a view on one, not copied. */
export function viewOf(source: unknown, name = "data"): Bytes {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer as ArrayBuffer, source.byteOffset, source.byteLength);
  if (isArrayBuffer(source)) return new Uint8Array(source);
  throw invalidType(name, "an instance of Buffer, TypedArray, DataView or ArrayBuffer", source);
}

/** The bytes of an argument that may be text or binary. */
export function bytesOf(data: unknown, encoding?: unknown): Bytes {
  return typeof data === "string" ? (findEncoding(encoding) ?? utf8).encode(data) : viewOf(data);
}

export function joinBytes(parts: Uint8Array[], length = parts.reduce((sum, part) => sum + part.length, 0)): Bytes {
  const joined = new Uint8Array(length);
  let at = 0;
  for (const part of parts) {
    if (at < length) joined.set(part.subarray(0, length - at), at);
    at += part.length;
  }
  return joined;
}

/** The greatest length up to `limit` at which UTF-8 can be cut without splitting a character. */
export function utf8Boundary(bytes: Uint8Array, limit: number): number {
  let end = Math.min(limit, bytes.length);
  while (end > 0 && end < bytes.length && (bytes[end] & 0xc0) === 0x80) end--;
  return end;
}
