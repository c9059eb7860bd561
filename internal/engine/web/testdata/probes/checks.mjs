import assert from "node:assert";
import strict from "node:assert/strict";
import { StringDecoder } from "node:string_decoder";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { all, each, table } from "./lib/table.mjs";

const hex = (text) => Buffer.from(text, "hex");
const gzipped = hex("1f8b08000000000000034b4c4a0600c241243503000000");
const raise = () => {
  throw Object.assign(new TypeError("bad thing"), { code: "C" });
};

export default table({
  comparisons: () => each(["equal", "notEqual", "strictEqual", "deepEqual", "deepStrictEqual", "notDeepStrictEqual"], (name) => each([[1, "1"], [NaN, NaN], [[1], ["1"]], [{}, {}]], (pair) => all(() => assert[name](...pair), () => strict[name](...pair)).join())),
  assertions: () => all(() => assert(1), () => assert.ok(0), () => strict(0, new RangeError()), () => assert.fail("m"), () => assert.ifError(null), () => assert.ifError(0), () => assert.match("a", /b/)),
  throws: () => each([undefined, TypeError, RangeError, /bad/, { code: "C", message: /thing/ }, { code: "D" }, () => true, "message"], (expected) => all(() => assert.throws(raise, expected), () => assert.throws(() => {}, expected))),
  rejects: () => assert.rejects(async () => raise(), TypeError).then(() => assert.rejects(Promise.resolve())),
  decoder: () => each(["utf8", "utf16le", "base64", "hex", "latin1"], (encoding) => {
    const decoder = new StringDecoder(encoding);
    return [["f09f", "98803dd8", "00de61", "e2"].map((bytes) => decoder.write(hex(bytes))).join("|"), decoder.end(), decoder.encoding];
  }),
  inflate: () => each([gzipped, Buffer.concat([gzipped, gzipped]), Buffer.concat([gzipped, Buffer.alloc(20)]), hex("789c4b4c4a0600024d0127"), gzipped.subarray(0, 14), "not compressed"], (data) => String(zlib.unzipSync(data))),
  roundTrips: () => each([["gzip", "gunzip"], ["deflate", "inflate"], ["deflateRaw", "inflateRaw"]], ([there, back]) => each(["", "é".repeat(9)], (text) => String(zlib[`${back}Sync`](zlib[`${there}Sync`](text, { level: 9 }))))),
  bounded: () => zlib.gunzipSync(gzipped, { maxOutputLength: 2 }),
  later: () => promisify(zlib.gunzip)(gzipped).then(String),
  crc32: () => [zlib.crc32("abc"), zlib.crc32("c", zlib.crc32("ab"))],
});
