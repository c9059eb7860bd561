import { atob, btoa } from "../web/bytes/base64.ts";
import { Blob, File } from "../web/bytes/blob.ts";
import { Buffer, inspectedBytes, maxLength } from "../web/bytes/buffer.ts";
import { viewOf } from "../web/bytes/encodings.ts";
import { decodeText } from "../web/bytes/text-coding.ts";
import { lazyExports } from "../web/lazy-exports.ts";

export { Buffer };

const maxStringLength = 2 ** 29 - 24;

export default lazyExports(
  { atob: () => atob, btoa: () => btoa, Blob: () => Blob, File: () => File },
  {
    Buffer,
    SlowBuffer: Buffer,
    isUtf8: (input: unknown): boolean => !decodeText("utf-8", viewOf(input, "input"), false).invalid,
    isAscii: (input: unknown): boolean => viewOf(input, "input").every((byte) => byte < 0x80),
    kMaxLength: maxLength,
    kStringMaxLength: maxStringLength,
    INSPECT_MAX_BYTES: inspectedBytes,
    constants: { MAX_LENGTH: maxLength, MAX_STRING_LENGTH: maxStringLength },
  },
);
