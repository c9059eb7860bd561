import { withCallback } from "../web/callbacks.ts";
import { createHash, createHmac, getHashes, Hash, hash, hkdfSync, Hmac, pbkdf2Sync, timingSafeEqual } from "../web/crypto/hash.ts";
import { getRandomValues, randomBytes, randomFillSync, randomInt, randomUUID } from "../web/crypto/random.ts";
import { subtle, webcrypto } from "../web/crypto/webcrypto.ts";
import { lazyExports } from "../web/lazy-exports.ts";

export default lazyExports({
  createHash: () => createHash,
  createHmac: () => createHmac,
  getFips: () => () => 0,
  getHashes: () => getHashes,
  getRandomValues: () => getRandomValues,
  Hash: () => Hash,
  hash: () => hash,
  hkdf: () => withCallback(hkdfSync),
  hkdfSync: () => hkdfSync,
  Hmac: () => Hmac,
  pbkdf2: () => withCallback(pbkdf2Sync),
  pbkdf2Sync: () => pbkdf2Sync,
  randomBytes: () => withCallback(randomBytes),
  randomFill: () => withCallback(randomFillSync),
  randomFillSync: () => randomFillSync,
  randomInt: () => withCallback(randomInt),
  randomUUID: () => randomUUID,
  subtle: () => subtle,
  timingSafeEqual: () => timingSafeEqual,
  webcrypto: () => webcrypto,
});
