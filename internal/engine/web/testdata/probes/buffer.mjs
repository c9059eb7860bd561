import buffer, { isAscii, isUtf8 } from "node:buffer";
import { all, each, table } from "./lib/table.mjs";

const encodings = ["utf8", "UTF-16LE", "latin1", "ascii", "hex", "base64", "base64url", "utf-7"];
const hex = (text) => Buffer.from(text, "hex");
const changed = (size, change) => {
  const target = Buffer.alloc(size);
  const result = change(target);
  return [typeof result === "number" ? result : "", target.toString("hex")];
};

export default table({
  identity: () => [buffer.Buffer === Buffer, Buffer.name, hex("00") instanceof Uint8Array, hex("00").constructor === Buffer, Buffer.isBuffer(new Uint8Array(1)), Buffer.isBuffer(hex("00").map((byte) => byte))],
  encode: () => each(encodings, (name) => Buffer.from("ab12é€😀\0", name).toString("hex")),
  decode: () => each(encodings, (name) => hex("61c3a9e282ac00fbff41").toString(name)),
  loneSurrogate: () => Buffer.from("a\ud800b").toString("hex"),
  brokenUTF8: () => each(["e282", "f09f9861", "c080", "eda080", "efbbbf61", "ff", "f4908080"], (bytes) => hex(bytes).toString()),
  lenientBase64: () => each(["YQ", "YQ==YQ==", "Y Q\n=", "Y", "-_-_", "YW*Jj", "YWJjZ", "YR==", ""], (text) => Buffer.from(text, "base64").toString("hex")),
  lenientHex: () => each(["abc", "abxx12", "aBcD", "x"], (text) => hex(text).toString("hex")),
  from: () => each([[1, 257, -1], new Uint16Array([258]), { length: 1, 0: 7 }, { type: "Buffer", data: [3] }, new String("a"), new ArrayBuffer(2), 5, null, undefined, {}], (value) => Buffer.from(value).toString("hex")),
  legacyConstructor: () => [new Buffer(2), Buffer("ab"), new Buffer("YQ==", "base64")],
  sharing: () => {
    const memory = new ArrayBuffer(4);
    Buffer.from(memory, 1, 2).slice(1).fill(9);
    Buffer.from(new Uint8Array(memory)).fill(1);
    return [...new Uint8Array(memory)];
  },
  ranges: () => each([[1, 3], [-1, 2], [3, 1], [2], [1, 99], [0, -1]], (range) => Buffer.from("abcd").toString(undefined, ...range)),
  alloc: () => all(() => Buffer.alloc(5, "ab"), () => Buffer.alloc(3, "YQ==", "base64"), () => Buffer.alloc(2, 257), () => Buffer.alloc(-1), () => Buffer.alloc("1"), () => Buffer.alloc(2, "zz", "hex")),
  concat: () => all(() => Buffer.concat([hex("01"), new Uint8Array([2, 3])]), () => Buffer.concat([hex("0102"), hex("03")], 1), () => Buffer.concat([hex("01")], 3), () => Buffer.concat([], 2), () => Buffer.concat(["a"])),
  byteLength: () => each([["é€"], ["YQ==", "base64"], ["ab", "ucs2"], [new Uint16Array(2)], [1]], (args) => Buffer.byteLength(...args)),
  write: () => each([["é€"], ["ab", 3], ["abc", 1, 1], ["ff", "hex"], ["ab", 1, "utf16le"], ["a", 5]], (args) => changed(4, (target) => target.write(...args))),
  copy: () => each([[], [3], [1, 1, 2], [9], [-1]], (args) => changed(4, (target) => hex("010203").copy(target, ...args))),
  compare: () => [hex("01").compare(hex("0100")), Buffer.compare(hex("ff"), hex("01")), hex("01").equals(new Uint8Array([1]))],
  search: () => each([["bc"], ["bc", 2], ["bc", -3], [99], [""], [hex("6361")], ["63", "hex"], ["x"], ["a", -99]], (args) => [Buffer.from("abcabc").indexOf(...args), Buffer.from("abcabc").lastIndexOf(...args)]),
  read: () => Object.fromEntries(Object.keys(Buffer.prototype).filter((name) => name.startsWith("read")).sort().map((name) => [name, String(hex("00f1e2d3c4b5a69788")[name](1, 5))])),
  writeNumbers: () => Object.fromEntries(Object.keys(Buffer.prototype).filter((name) => /^write./.test(name)).sort().map((name) => [name, each([100, -300], (value) => changed(9, (target) => target[name](name.includes("Big") ? BigInt(value) : value, 1, 3)))])),
  bounds: () => all(() => hex("00").readUInt16BE(), () => hex("0000").readUInt16BE(1), () => hex("00").readUInt8(0.5), () => hex("00").readUInt8("0")),
  swap: () => all(() => hex("01020304").swap16(), () => hex("01020304").swap32(), () => hex("01").swap64()),
  copiedLikeSafeBuffer: () => ["from", "alloc", "allocUnsafe", "allocUnsafeSlow", "isBuffer", "concat"].every((name) => Object.keys(Buffer).includes(name)),
  validity: () => [isUtf8(hex("efbfbd")), isUtf8(hex("efbf")), isAscii(hex("7f")), isAscii(hex("80"))],
  large: () => Buffer.alloc(200_000, "é", "latin1").toString("latin1").length,
  atob: () => each(["YQ", " Y Q==", "Y", "é", "/w==", "YQ="], atob),
  btoa: () => each(["ÿa", "€", ""], btoa),
  blob: async () => {
    const blob = new Blob(["é", hex("61"), new Blob(["b"])], { type: "Text/Plain" });
    return [blob.size, blob.type, await blob.text(), await blob.slice(-2).text(), new File([], "a.txt").name, String(blob)];
  },
});
