import { moduleAt } from "../modules/registry.ts";
import { TextDecoder, TextEncoder } from "../web/bytes/text-coding.ts";
import { usvString } from "../web/classes.ts";
import { lazyExports } from "../web/lazy-exports.ts";
import { deepEqual } from "../web/util/deep-equal.ts";
import { format, formatWithOptions } from "../web/util/format.ts";
import { callbackify, debuglog, deprecate, inherits, promisify } from "../web/util/functions.ts";
import { inspect } from "../web/util/inspect.ts";
import { stripVTControlCharacters, styleText } from "../web/util/terminal.ts";

export { format, formatWithOptions, inspect, promisify };

export default lazyExports({
  _extend: () => Object.assign,
  callbackify: () => callbackify,
  debug: () => debuglog,
  debuglog: () => debuglog,
  deprecate: () => deprecate,
  format: () => format,
  formatWithOptions: () => formatWithOptions,
  inherits: () => inherits,
  inspect: () => inspect,
  isArray: () => Array.isArray,
  isDeepStrictEqual: () => (a: unknown, b: unknown) => deepEqual(a, b, true),
  promisify: () => promisify,
  stripVTControlCharacters: () => stripVTControlCharacters,
  styleText: () => styleText,
  TextDecoder: () => TextDecoder,
  TextEncoder: () => TextEncoder,
  toUSVString: () => usvString,
  types: () => moduleAt("node:util/types").required(),
});
