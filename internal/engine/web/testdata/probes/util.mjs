import util, { format, inspect, isDeepStrictEqual, promisify, types } from "node:util";
import { all, each, table } from "./lib/table.mjs";

class Point { x = 1; }
class Named extends Point { toString() { return "named"; } }
const circular = { list: [] };
circular.list.push(circular);
const withoutStack = (error, more) => Object.assign(error, { stack: "" }, more);
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export default table({
  primitives: () => each([-0, 1n, null, undefined, Symbol("s"), "it's", `'"`, "'\"`", "\n\x1b\x7f\\\ud800"], (value) => inspect(value)),
  objects: () => each([{}, [], { a: 1, "b-c": [2], [Symbol("s")]: 3, $d: 4 }, new Point(), Object.create(null), { a: { b: { c: { d: 1 }, e: [1], f: {} } } }, circular, { get a() { return 1; }, set b(_) {} }, [1, , , 4], Object.assign([1], { a: 2 }), { [Symbol.toStringTag]: "T" }], (value) => inspect(value)),
  builtins: () => each([new Map([["a", { b: 1 }]]), new Set([1]), new Map(), new Date(0), new Date(NaN), /a/g, new Uint8Array(2), Buffer.from("ab"), new ArrayBuffer(2), new WeakSet(), new Number(1), new String("ab"), new URL("http://a/b?c=d"), new URLSearchParams("a=1&b=2")], (value) => inspect(value)),
  functions: () => each([Point, Named, format.bind().call, async function run() {}, function* () {}, Object.assign(function f() {}, { a: 1 })], (value) => inspect(value)),
  errors: () => each([withoutStack(new TypeError("m")), withoutStack(new Error("m", { cause: 1 }), { code: "C" }), { inner: withoutStack(new Error("m")) }], (value) => inspect(value)),
  lineBreaks: () => range(12, (extra) => inspect({ key: "x".repeat(52 + extra), b: 1 }).includes("\n")),
  columns: () => each([range(7, Number), range(30, (n) => n * n), range(120, Number), range(26, (n) => "w".repeat(n % 9)), range(8, (n) => ({ n })), { nested: range(20, String) }], (value) => inspect(value)),
  longText: () => inspect({ text: "a line of some length\n".repeat(5) }),
  options: () => each([{ depth: 0 }, { depth: null }, { compact: false }, { sorted: true }, { breakLength: Infinity, depth: 9 }, { breakLength: 10 }, { maxArrayLength: 1 }, { maxStringLength: 1 }], (options) => inspect({ z: "text", a: { b: { c: { d: [1, 2] } } }, l: [1, 2, 3] }, options)),
  custom: () => inspect([{ [inspect.custom]: (depth) => `at ${depth}` }, { [inspect.custom]: () => ({ a: 1 }) }]),
  format: () => each([["%s:%d:%i:%f", "a", "1.5", "1.5", "1.5x"], ["%s %s %s %s", new Named(), new Point(), -0, [1, [2]]], ["%j %j", { a: 1 }, circular], ["%O%c", { a: 1 }, "css"], ["%% %s %s", 1], ["%%"], [1, "a", ["b"]], ["%d", 1n, "more"], ["%s", null], ["%s", new Date(0)], []], (args) => format(...args)),
  promisify: async () => [await promisify((a, done) => done(null, a))(1), await promisify((done) => done("no"))().catch(String), promisify(Object.assign(() => {}, { [promisify.custom]: () => 2 }))()],
  types: () => each([new Date(), /a/, new Map(), new Set(), Promise.resolve(), new TypeError(), Buffer.alloc(1), new DataView(new ArrayBuffer(1)), new ArrayBuffer(1), Object(1n), async () => {}, (function* () {})(), Object.create(Date.prototype), 1, null], (value) => Object.keys(types).filter((name) => !/Proxy|EventTarget/.test(name) && types[name](value)).sort()),
  deepEqual: () => each([[{ a: [1] }, { a: [1] }], [0, -0], [NaN, NaN], [1, "1"], [new Point(), { x: 1 }], [[, 1], [undefined, 1]], [new Set([{ a: 1 }, 2]), new Set([2, { a: 1 }])], [new Map([[1, 2]]), new Map([[1, 3]])], [new Date(0), new Date(1)], [/a/, /a/g], [new Error("a"), new Error("b")], [circular, structuredClone(circular)], [Buffer.from("a"), Buffer.from("b")], [{ a: undefined }, { b: undefined }], [new URL("a:b"), new URL("a:c")], [Object(1), Object(2)]], ([a, b]) => isDeepStrictEqual(a, b)),
  strip: () => util.stripVTControlCharacters("\x1b[1;31mred\x1b[0m \x1b]8;;http://a\x07link\x1b]8;;\x07\x1b[2K\x1b[?25l"),
  clone: () => each([{ a: [1, , 3], d: new Date(0), r: /a/g }, new Point(), circular, new Map([[{}, new Set([1n])]]), Buffer.alloc(2), Object("s"), JSON.parse('{"__proto__":1}'), { f() {} }, Symbol(), new WeakMap(), Promise.resolve()], (value) => inspect(structuredClone(value))),
  cloneError: () => all(() => String(structuredClone(Object.assign(new RangeError("m", { cause: 1 }), { code: "C" }))), () => structuredClone(Object.assign(new Error(), { code: "C" })).code),
  transfer: () => {
    const memory = new ArrayBuffer(2);
    return [structuredClone(memory, { transfer: [memory] }).byteLength, memory.byteLength];
  },
});
