import { deepEqual } from "../web/util/deep-equal.ts";

export { TextDecoder, TextEncoder } from "../web/bytes/text-coding.ts";
export { usvString as toUSVString } from "../web/classes.ts";
export { format, formatWithOptions } from "../web/util/format.ts";
export { callbackify, debuglog, debuglog as debug, deprecate, inherits, promisify } from "../web/util/functions.ts";
export { inspect } from "../web/util/inspect.ts";
export { stripVTControlCharacters, styleText } from "../web/util/terminal.ts";

export const { isArray } = Array;
export const { assign: _extend } = Object;

export function isDeepStrictEqual(actual: unknown, expected: unknown): boolean {
  return deepEqual(actual, expected, true);
}
