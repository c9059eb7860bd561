import { viewOf } from "../web/bytes/encodings.ts";
import { decodeText } from "../web/bytes/text-coding.ts";

export { atob, btoa } from "../web/bytes/base64.ts";
export { Blob, File } from "../web/bytes/blob.ts";
export { Buffer, Buffer as SlowBuffer } from "../web/bytes/buffer.ts";

export function isUtf8(input: unknown): boolean {
  return !decodeText("utf-8", viewOf(input, "input"), false).invalid;
}

export function isAscii(input: unknown): boolean {
  return viewOf(input, "input").every((byte) => byte < 0x80);
}
