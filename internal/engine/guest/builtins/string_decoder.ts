import { type Encoding, encodingNamed, joinBytes, viewOf } from "../web/bytes/encodings.ts";
import { asFunction } from "../web/classes.ts";

const pending = Symbol("pending");

function wholeUTF8(bytes: Uint8Array): number {
  let lead = bytes.length - 1;
  while (lead > 0 && lead > bytes.length - 3 && (bytes[lead] & 0xc0) === 0x80) lead--;
  const size = Math.clz32(~(bytes[lead] << 24));
  return size > 1 && size <= 4 && lead + size > bytes.length ? lead : bytes.length;
}

/** How many bytes make whole characters. The first `held` of them were left over from earlier chunks. */
function wholeLength({ name }: Encoding, bytes: Uint8Array, held: number): number {
  if (name === "utf8") return wholeUTF8(bytes);
  if (name.startsWith("base64")) return bytes.length - (bytes.length % 3);
  if (name !== "utf16le") return bytes.length;
  const even = bytes.length - (bytes.length % 2);
  // Node waits for the rest of a pair only if its first half ends the chunk, or had begun before it.
  const waits = held > 0 && (bytes[1] & 0xfc) === 0xd8 && even <= 4 ? even < 4 : even === bytes.length;
  return waits && (bytes[even - 1] & 0xfc) === 0xd8 ? even - 2 : even;
}

const Modern = class StringDecoder {
  declare encoding: string;
  declare [pending]: Uint8Array;

  write(chunk: unknown): string {
    if (typeof chunk === "string") return chunk;
    const encoding = encodingNamed(this.encoding);
    const bytes = joinBytes([this[pending], viewOf(chunk, "buf")]);
    const length = wholeLength(encoding, bytes, this[pending].length);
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
