import { call } from "../../bridge.ts";
import { checkInteger, checkString, refuseOptions } from "../../node/arguments.ts";
import { codedError } from "../../node/errors.ts";
import { unsupported } from "../../node/unsupported.ts";
import { asBuffer, type Buffer } from "../bytes/buffer.ts";
import { type Bytes, bytesOf, findEncoding, joinBytes, viewOf } from "../bytes/encodings.ts";

/** Node has these too. Any other name is as wrong there as it is here. */
const lacking = /^(blake2|md5-sha1|ripemd|rmd160|shake|sm3|ssl3-|id-rsassa|rsa-(ripemd|sm3))|withrsaencryption$|withrsa$/i;

/** Returns Go's name for a digest, or "" if Node has no such digest either. */
function algorithmNamed(caller: string, name: unknown): string {
  checkString(name, "algorithm");
  const known = call<string>("crypto.algorithm", name);
  if (!known && lacking.test(name)) throw unsupported(`node:crypto.${caller}('${name}')`);
  return known;
}

function digestNamed(caller: string, name: unknown): string {
  const known = algorithmNamed(caller, name);
  if (!known) throw codedError("ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${String(name)}`);
  return known;
}

export function digest(algorithm: string, data: Uint8Array, key?: string): Bytes {
  return Uint8Array.fromBase64(call("crypto.digest", { algorithm, data: data.toBase64(), key }));
}

function output(bytes: Uint8Array, encoding?: string): string | Buffer {
  return findEncoding(encoding)?.decode(bytes) ?? asBuffer(bytes);
}

export class Hash {
  #algorithm: string;
  #key?: string;
  #parts?: Uint8Array[] = [];

  constructor(algorithm: string, key?: string) {
    this.#algorithm = algorithm;
    this.#key = key;
  }

  get #unfinished(): Uint8Array[] {
    if (!this.#parts) throw codedError("ERR_CRYPTO_HASH_FINALIZED", "Digest already called", Error);
    return this.#parts;
  }

  update(data: unknown, encoding?: string): this {
    this.#unfinished.push(bytesOf(data, encoding).slice());
    return this;
  }

  copy(): Hash {
    return new Hash(this.#algorithm, this.#key).update(joinBytes(this.#unfinished));
  }

  digest(encoding?: string): string | Buffer {
    const data = joinBytes(this.#unfinished);
    this.#parts = undefined;
    return output(digest(this.#algorithm, data, this.#key), encoding);
  }
}

export class Hmac extends Hash {}

for (const method of ["write", "end", "read", "pipe", "on", "once", "setEncoding"]) {
  Reflect.set(Hash.prototype, method, () => {
    throw unsupported("node:crypto's hashes as streams");
  });
}

export function createHash(name: string, options?: object): Hash {
  refuseOptions("node:crypto.createHash", options, ["outputLength"]);
  const algorithm = algorithmNamed("createHash", name);
  if (!algorithm) throw new Error("Digest method not supported");
  return new Hash(algorithm);
}

export function createHmac(name: string, key: unknown, options?: { encoding?: string }): Hmac {
  return new Hmac(digestNamed("createHmac", name), bytesOf(key, options?.encoding).toBase64());
}

export function hash(name: string, data: unknown, options: string | { outputEncoding?: string } = {}): string | Buffer {
  const encoding = typeof options === "string" ? options : (options.outputEncoding ?? "hex");
  return createHash(name, Object(options) as object).update(data).digest(encoding);
}

export function getHashes(): string[] {
  return call("crypto.algorithms");
}

const maxInt32 = 2 ** 31 - 1;

function derive(operation: "pbkdf2" | "hkdf", name: unknown, secret: unknown, salt: unknown, length: unknown, more: object): Bytes {
  checkInteger(length, "keylen", 0, maxInt32);
  const request = { algorithm: digestNamed(operation, name), secret: bytesOf(secret).toBase64(), salt: bytesOf(salt).toBase64(), length, ...more };
  return Uint8Array.fromBase64(call(`crypto.${operation}`, request));
}

export function pbkdf2Sync(password: unknown, salt: unknown, iterations: unknown, length: unknown, name: unknown): Buffer {
  checkInteger(iterations, "iterations", 1, maxInt32);
  return asBuffer(derive("pbkdf2", name, password, salt, length, { iterations }));
}

export function hkdfSync(name: unknown, key: unknown, salt: unknown, info: unknown, length: unknown): ArrayBuffer {
  return derive("hkdf", name, key, salt, length, { info: bytesOf(info).toBase64() }).buffer;
}

export function timingSafeEqual(left: Uint8Array, right: Uint8Array): boolean {
  if (left.byteLength !== right.byteLength) throw codedError("ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", "Input buffers must have the same byte length", RangeError);
  return call("crypto.equal", [viewOf(left, "buf1").toBase64(), viewOf(right, "buf2").toBase64()]);
}
