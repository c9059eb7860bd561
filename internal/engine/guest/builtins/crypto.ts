export { hkdf, pbkdf2, randomBytes, randomFill, randomInt } from "../web/crypto/callbacks.ts";
export { X509Certificate } from "../web/crypto/certificate.ts";
export { createHash, createHmac, getHashes, Hash, hash, hkdfSync, Hmac, pbkdf2Sync, timingSafeEqual } from "../web/crypto/hash.ts";
export { getRandomValues, randomFillSync, randomUUID } from "../web/crypto/random.ts";
export { subtle, webcrypto } from "../web/crypto/webcrypto.ts";

export function getFips(): number {
  return 0;
}
