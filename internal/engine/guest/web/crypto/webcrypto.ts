import { unsupported } from "../../node/unsupported.ts";
import { viewOf } from "../bytes/encodings.ts";
import { DOMException } from "../dom/exception.ts";
import { digest } from "./hash.ts";
import { getRandomValues, randomUUID } from "./random.ts";

const keyedMethods = ["decrypt", "deriveBits", "deriveKey", "encrypt", "exportKey", "generateKey", "importKey", "sign", "unwrapKey", "verify", "wrapKey"];

export const subtle = {
  [Symbol.toStringTag]: "SubtleCrypto",
  async digest(algorithm: string | { name: string }, data: unknown): Promise<ArrayBuffer> {
    const name = (typeof algorithm === "string" ? algorithm : algorithm.name).toLowerCase();
    if (name.startsWith("cshake")) throw unsupported(`crypto.subtle.digest('${name}')`);
    if (!/^sha(-1|3?-(256|384|512))$/.test(name)) throw new DOMException("Unrecognized algorithm name", "NotSupportedError");
    return digest(name.replace("sha-", "sha"), viewOf(data)).buffer;
  },
  ...Object.fromEntries(keyedMethods.map((name) => [name, (): Promise<never> => Promise.reject(unsupported(`crypto.subtle.${name}`))])),
};

export const webcrypto = { [Symbol.toStringTag]: "Crypto", subtle, getRandomValues, randomUUID };
