import { call } from "../../bridge.ts";
import { asBuffer, type Buffer } from "../bytes/buffer.ts";
import { viewOf } from "../bytes/encodings.ts";
import { DOMException } from "../dom/exception.ts";
import { checkInteger } from "../../node/arguments.ts";

/** Go is asked for this much at a time, so that it holds nothing that the memory limit does not count. */
const maxRequest = 65_536;

function fill(bytes: Uint8Array): Uint8Array {
  for (let at = 0; at < bytes.length; at += maxRequest) bytes.subarray(at).setFromBase64(call("crypto.random", Math.min(bytes.length - at, maxRequest)));
  return bytes;
}

export function randomBytes(size: number): Buffer {
  checkInteger(size, "size", 0, 2 ** 31 - 1);
  return asBuffer(fill(new Uint8Array(size)));
}

export function randomFillSync(target: ArrayBuffer | ArrayBufferView, offset = 0, size?: number): unknown {
  const bytes = viewOf(target, "buf");
  const unit = (target as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  checkInteger(offset, "offset", 0, bytes.length / unit);
  checkInteger(size ?? 0, "size", 0, bytes.length / unit - offset);
  fill(bytes.subarray(offset * unit, size === undefined ? undefined : (offset + size) * unit));
  return target;
}

export function getRandomValues(target: ArrayBufferView): unknown {
  if (!/^(Big)?(Int|Uint)/.test(String(Reflect.get(Uint8Array.prototype, Symbol.toStringTag, target)))) {
    throw new DOMException("The data argument must be an integer-type TypedArray", "TypeMismatchError");
  }
  if (target.byteLength > maxRequest) throw new DOMException("The requested length exceeds 65,536 bytes", "QuotaExceededError");
  return randomFillSync(target);
}

export function randomInt(first: number, second?: number): number {
  const [min, max] = second === undefined ? [0, first] : [first, second];
  checkInteger(min, "min", Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checkInteger(max, "max", min + 1, min + 2 ** 48 - 1);
  return min + call<number>("crypto.randomBelow", max - min);
}

export function randomUUID(): string {
  const bytes = fill(new Uint8Array(16));
  bytes[6] = 0x40 | (bytes[6] & 0x0f);
  bytes[8] = 0x80 | (bytes[8] & 0x3f);
  return bytes.toHex().replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
