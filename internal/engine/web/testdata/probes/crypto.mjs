import crypto, { createHash, createHmac, randomBytes, randomInt, randomUUID } from "node:crypto";
import { all, each, table } from "./lib/table.mjs";

const names = ["md5", "sha1", "SHA-1", "sha224", "sha256", "RSA-SHA256", "sha384", "sha512", "sha512-256", "SHA-512/224", "sha3-224", "sha3-256", "sha3-384", "sha3-512", "nonsense"];

export default table({
  hashes: () => each(names, (name) => createHash(name).update("é").update("ff", "hex").update(Uint16Array.of(1)).digest("base64url")),
  hmacs: () => each(names, (name) => createHmac(name, "key").update("data").digest("base64")),
  empty: () => [createHash("md5").digest(), createHmac("md5", "").digest("hex")],
  oneShot: () => [crypto.hash("sha1", "a"), crypto.hash("md5", Buffer.from("a"), "buffer"), crypto.hash("md5", "a", "base64")],
  lifeCycle: () => {
    const data = Buffer.from("a");
    const hash = createHash("md5").update(data);
    data.fill(0);
    return all(() => hash.copy().update("b").digest("hex"), () => hash.digest("hex"), () => hash.digest(), () => createHash("md5").update(1));
  },
  derive: () => all(() => crypto.pbkdf2Sync("p", "s", 10, 20, "sha256").toString("hex"), () => Buffer.from(crypto.hkdfSync("sha256", "k", "s", "i", 20)).toString("hex"), () => crypto.pbkdf2Sync("p", "s", 0, 1, "sha1"), () => crypto.hkdfSync("sha1", "k", "", "", 9999)),
  equal: () => each([["a", "a"], ["a", "b"], ["a", "ab"]], (pair) => crypto.timingSafeEqual(...pair.map((text) => Buffer.from(text)))),
  random: () => all(() => Buffer.isBuffer(randomBytes(0)), () => randomBytes(70_000).subarray(-32).some(Boolean), () => /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(randomUUID()), () => randomUUID() === globalThis.crypto.randomUUID(), () => randomInt(4, 5), () => randomInt(0), () => crypto.getRandomValues(new Uint32Array(8)).some(Boolean), () => crypto.getRandomValues(new Float32Array(1)), () => crypto.randomFillSync(Buffer.alloc(40), 8).subarray(0, 8)),
  subtle: async () => [Buffer.from(await globalThis.crypto.subtle.digest({ name: "SHA-256" }, new Uint8Array(1))).toString("hex"), crypto.webcrypto === globalThis.crypto],
  subtleUnknown: () => crypto.subtle.digest("MD5", new Uint8Array(1)),
});
