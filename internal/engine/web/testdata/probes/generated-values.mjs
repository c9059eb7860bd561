import path from "node:path";
import querystring from "node:querystring";
import url from "node:url";
import util from "node:util";
import { sample } from "./lib/seeded.mjs";
import { table } from "./lib/table.mjs";

const number = ({ pick, below }) => pick([1, -1]) * pick([below(1000) / 8, below(1e6) / 1000, below(1e9) * 10 ** (below(50) - 30), 0, 0.5, 1.005, 2.5, 1e21, 2 ** 53]);
const letters = [..."aAzZ09 -_.éÉßİıσςΣǆ😀\u0301\u00a0\ufeff", "\ud800"];
const urlParts = ["http://", "https://", "file:///", "a:", "//", "/", "..", ".", "%2F", "%2e", "%", "|", "^", " ", "?", "#", "@", ":", "80", "é", "\\", "[::1]", "0x7f.1", "ex.com", "'", "{", "`"];
const queryParts = ["a", "b", "=", "=", "&", "&", "+", "%20", "%", "%zz", "%C3%A9", "%ff", "?", "~", "*", "'", "__proto__"];
const encodings = ["utf8", "utf16le", "latin1", "ascii", "base64", "base64url", "hex"];
const hex = ({ text }) => text(6, ["61", "00", "c3", "a9", "e2", "82", "ac", "f0", "9f", "ed", "a0", "ff", "d8", "efbbbf"]);
const leaves = ["1", "-0", "'a'", '"it\'s"', "'a\\nb'", "null", "undefined", "1n", "NaN", "Symbol('s')", "new Date(0)", "/a/g", "'x'.repeat(40)", "function f() {}", "class A {}", "new Uint8Array(2)", "Buffer.from('a')", "Object.create(null)", "new Array(3)", "Object('s')", "new URL('http://a/').searchParams"];

/** The source of a value. */
function value(random, depth = 3) {
  if (depth === 0 || random.below(3) === 0) return random.pick(leaves);
  const items = random.list(3, () => value(random, depth - 1));
  const members = `{${items.map((item, index) => `${["a", "'b-c'", "1"][index]}: ${item}`)}}`;
  return random.pick([`[${items}]`, members, members, `new Set([${items}])`, `new Map([${items.map((item, index) => `[${index}, ${item}]`)}])`, `Object.assign(new (class P {})(), ${members})`]);
}
const made = (source) => new Function(`return ${source}`)();

export default table({
  numbers: sample(40, (random) => [number(random), random.below(12) + 1], (n, digits) => [String(n), n.toFixed(digits - 1), n.toPrecision(digits), n.toExponential(digits - 1), Math.round(n), Math.fround(n)]),
  radix: sample(20, (random) => [number(random), random.pick([2, 16, 36, 36, 7])], (n, radix) => n.toString(radix)),
  numerals: sample(41, ({ text }) => [text(5, [..."0119.e-+_ xb", "Infinity", "0x"])], (text) => [Number(text), parseFloat(text), parseInt(text)]),
  localNumbers: sample(42, (random) => [number(random), random.pick([{}, { maximumFractionDigits: 1 }, { style: "percent" }, { style: "currency", currency: "USD" }, { notation: "compact" }, { maximumSignificantDigits: 2 }])], (n, options) => n.toLocaleString("en-US", options)),
  strings: sample(43, ({ text }) => [text(5, letters)], (text) => [text.toUpperCase(), text.toLowerCase(), text.normalize("NFKD"), text.normalize(), text.trim(), escape(text)]),
  json: sample(44, ({ text }) => [text(6, ["{", "}", "[", "]", ",", '"a"', ":", "1", "0", "-", ".", "e", " ", '"\\u00e9"', '"\t"', "null", "'", "\u00a0"])], (text) => JSON.parse(text)),
  urls: sample(45, ({ text }) => [text(6, urlParts)], (text) => new URL(text, "http://base.test/a/b?c").href),
  urlOptions: () => [{ auth: 0 }, { search: "", fragment: null }].map((options) => url.format(new URL("https://u:p@example.com/a?b#c"), options)),
  queries: sample(46, ({ text }) => [text(7, queryParts)], (text) => [[...new URLSearchParams(text)], String(new URLSearchParams(text)), querystring.parse(text), querystring.escape(text)]),
  paths: sample(47, ({ text, pick }) => [pick(["posix", "win32"]), ...[0, 1].map(() => text(5, ["/", "/", "\\", ".", "..", "a", "b.c", "C:"]))], (flavor, a, b) => [path[flavor].join(a, b), path[flavor].parse(a), path[flavor].dirname(a), path[flavor].basename(a, b), path[flavor].isAbsolute(a)]),
  encoding: sample(48, ({ text, pick }) => [text(6, [...letters, "=", "/", "+", "ff", "\n"]), pick(encodings)], (text, encoding) => [Buffer.from(text, encoding).toString("hex"), Buffer.byteLength(text, encoding)]),
  decoding: sample(49, (random) => [hex(random), random.pick(encodings)], (digits, encoding) => [Buffer.from(digits, "hex").toString(encoding), new TextDecoder().decode(Buffer.from(digits, "hex"))]),
  inspect: sample(50, (random) => [value(random)], (source) => util.inspect(made(source))),
  format: sample(51, (random) => [random.pick(["%s", "%d", "%i", "%j", "%O"]), value(random, 1)], (template, source) => util.format(template, made(source))),
  clone: sample(30, (random) => [value(random, 2).replaceAll("new URL('http://a/').searchParams", "1")], (source) => [util.inspect(structuredClone(made(source))), util.isDeepStrictEqual(made(source), structuredClone(made(source)))]),
});
