import { type Callback, nextTick } from "../ambient.ts";
import * as hashes from "./hash.ts";
import * as random from "./random.ts";

/** Gives a synchronous function Node's other form too, in which a last argument receives the result. */
function withCallback(load: () => (...args: never[]) => unknown): (...args: unknown[]) => unknown {
  return (...args) => {
    const callback = typeof args.at(-1) === "function" ? (args.pop() as Callback) : undefined;
    const result = load()(...(args as never[]));
    return callback ? nextTick(() => callback(null, result)) : result;
  };
}

export const hkdf = withCallback(() => hashes.hkdfSync);
export const pbkdf2 = withCallback(() => hashes.pbkdf2Sync);
export const randomBytes = withCallback(() => random.randomBytes);
export const randomFill = withCallback(() => random.randomFillSync);
export const randomInt = withCallback(() => random.randomInt);
