import { type Encoding, encodingNamed, joinBytes, viewOf } from "../web/bytes/encodings.ts";
import { decodeText } from "../web/bytes/text-coding.ts";
import { asFunction } from "../web/classes.ts";

const pending = Symbol("pending");

/** How many bytes make whole characters. */
function wholeLength({ name }: Encoding, bytes: Uint8Array): number {
  if (name === "utf8") return decodeText("utf-8", bytes, true).used;
  if (name.startsWith("base64")) return bytes.length - (bytes.length % 3);
  if (name !== "utf16le") return bytes.length;
  const even = bytes.length - (bytes.length % 2);
  return (bytes[even - 1] & 0xfc) === 0xd8 ? even - 2 : even;
}

const Modern = class StringDecoder {
  declare encoding: string;
  declare [pending]: Uint8Array;

  write(chunk: unknown): string {
    if (typeof chunk === "string") return chunk;
    const encoding = encodingNamed(this.encoding);
    const bytes = joinBytes([this[pending], viewOf(chunk, "buf")]);
    const length = wholeLength(encoding, bytes);
    this[pending] = bytes.subarray(length);
    return encoding.decode(bytes.subarray(0, length));
  }

  end(chunk: unknown = ""): string {
    const text = this.write(chunk) + encodingNamed(this.encoding).decode(this[pending]);
    this[pending] = new Uint8Array();
    return text;
  }
};

export type StringDecoder = InstanceType<typeof Modern>;
export const StringDecoder = asFunction(Modern, (self, encoding?: string) => {
  Object.assign(self, { encoding: encodingNamed(encoding || undefined).name, [pending]: new Uint8Array() });
});
