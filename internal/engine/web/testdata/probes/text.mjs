import { all, each, table } from "./lib/table.mjs";

const hex = (text) => Buffer.from(text, "hex");
const byteByByte = (label, bytes, options) => {
  const decoder = new TextDecoder(label, options);
  return [...[...hex(bytes)].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })), decoder.decode()];
};

export default table({
  encode: () => each(["é😀", undefined, 1, "\udc00"], (text) => [...new TextEncoder().encode(text)]),
  encodeInto: () => each([0, 2, 4, 7], (size) => new TextEncoder().encodeInto("é😀a", new Uint8Array(size))),
  labels: () => each([undefined, " UTF8 ", "latin1", "ascii", "utf-16", "sjis", "gb2312", "koi8-r", "nonsense", "iso-2022-kr"], (label) => new TextDecoder(label).encoding),
  decode: () => each([["utf-8", "efbbbf61ff"], ["utf-16le", "fffe3dd800de41"], ["utf-16be", "feff0061d800"], ["latin1", "80e9"], ["sjis", "82a0"], ["gbk", "c4e3"], ["euc-kr", "b0a1"], ["big5", "a440"]], ([label, bytes]) => new TextDecoder(label).decode(hex(bytes))),
  ignoreBOM: () => new TextDecoder("utf-8", { ignoreBOM: true }).decode(hex("efbbbf61")).length,
  fatal: () => each([["utf-8", "efbfbd"], ["utf-8", "f09f98"], ["utf-8", "c080"], ["utf-16le", "fdff"], ["utf-16le", "00d8"]], ([label, bytes]) => new TextDecoder(label, { fatal: true }).decode(hex(bytes))),
  stream: () => all(() => byteByByte("utf-8", "efbbbff09f9880efbbbfe2"), () => byteByByte("utf-16le", "3dd800de"), () => byteByByte("sjis", "82a0"), () => byteByByte("utf-8", "e282ac", { fatal: true })),
  inputs: () => each([undefined, new ArrayBuffer(1), new DataView(Uint8Array.of(97, 98).buffer, 1), "text"], (input) => new TextDecoder().decode(input)),
});
