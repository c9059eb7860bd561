import assert from "node:assert";
import { EventEmitter } from "node:events";
import path from "node:path";
import url from "node:url";
import util from "node:util";
import { sample } from "./lib/seeded.mjs";
import { table } from "./lib/table.mjs";

const dateOptions = { weekday: ["long", "short"], year: ["numeric", "2-digit"], month: ["long", "short", "numeric", "2-digit"], day: ["numeric", "2-digit"], hour: ["numeric", "2-digit"], minute: ["2-digit"], second: ["2-digit"], hour12: [true, false] };
const someOf = ({ below, pick }, options) => Object.fromEntries(Object.entries(options).filter(() => below(3) === 0).map(([name, values]) => [name, pick(values)]));
const dateFields = ["", "weekday", "year", "month", "day", "year month", "month day", "year month day", "weekday month day", "weekday year month day"];
const timeFields = ["", "", "hour", "minute", "second", "hour minute", "hour minute hour12", "minute second", "hour minute second", "hour minute second hour12"];
const fieldsOf = ({ pick }) => Object.fromEntries(`${pick(dateFields)} ${pick(timeFields)}`.replace(/^weekday (?=minute|second)/, "").split(" ").filter(Boolean).map((name) => [name, pick(dateOptions[name])]));
const offsets = [undefined, 0, 1, 2, -1, -9, 9, 1.5, NaN];
const comparable = ["1", "'1'", "NaN", "0", "-0", "null", "undefined", "[1]", "[,]", "[undefined]", "{}", "({a: undefined})", "Object.create(null)", "new Date(1)", "new Date(NaN)", "/a/", "new Set([{}])", "new Map([[1, 1]])", "new Error('a')", "new Error('a', {cause: 1})", "Object(1)", "Uint8Array.of(1)", "Buffer.of(1)"];
const made = (source) => new Function(`return (${source})`)();
const passes = (check, ...values) => { try { check(...values); return true; } catch (error) { return error.code; } };
const words = ["a", "B", "b", "é", "e", "10", "2", "-", "_", " ", "Z", "ß"];

export default table({
  localDates: sample(40, (random) => [random.below(2e9) * 1000, random.pick(["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]), { ...fieldsOf(random), timeZone: random.pick(["UTC", "Asia/Kolkata", "America/New_York"]) }], (time, method, options) => new Date(time)[method]("en-US", options)),
  collation: sample(41, (random) => [random.text(3, words), random.text(3, words), someOf(random, { numeric: [true], sensitivity: ["base", "accent"] })], (a, b, options) => a.localeCompare(b, "en", options)),
  buffers: sample(60, ({ pick }) => [pick(["indexOf", "lastIndexOf", "write", "fill", "toString", "slice"]), pick(["a", "é", "", "bc"]), pick(offsets), pick(offsets)], (method, text, from, to) => {
    const buffer = Buffer.from("abcéa");
    const args = { toString: ["latin1", from, to], slice: [from, to], indexOf: [text, from], lastIndexOf: [text, from] }[method] ?? [text, from, to];
    return [String(buffer[method](...args)), buffer.toString("hex")];
  }),
  textStreams: sample(42, ({ list, text, pick }) => [pick(["utf-8", "utf-16le"]), list(4, () => text(2, ["61", "c3", "a9", "f09f", "9880", "3dd8", "00de", "ff", "efbb", "bf"]))], (label, chunks) => {
    const decoder = new TextDecoder(label);
    return [...chunks.map((hex) => decoder.decode(Buffer.from(hex, "hex"), { stream: true })), decoder.decode()];
  }),
  base64: sample(43, ({ text }) => [text(7, [..."QUJD/+-= \né"])], (text) => [atob(text), btoa(text)]),
  urlSetters: sample(44, ({ pick, text }) => [pick(["https://u:p@a.test:8/b?c#d", "mailto:x", "file:///a"]), pick(["protocol", "username", "host", "hostname", "port", "pathname", "search", "hash"]), text(3, ["a", "http", ":", "/", "443", "?", "#", " ", "%", "é", "^", "|", "..", "@"])], (href, part, value) => Object.assign(new URL(href), { [part]: value }).href),
  fileURLs: sample(20, ({ text }) => [text(4, ["a", "/", " ", "%", "#", "?", "é", "|", "^", "[", "~", "\\", "\t", ".."])], (name) => [url.pathToFileURL(`/${name}`, { windows: false }).href, url.fileURLToPath(url.pathToFileURL(`/${name}`, { windows: false }), { windows: false })]),
  relativePaths: sample(21, ({ text }) => [0, 1].map(() => `/${text(5, ["/", "/", ".", "..", "a", "ab"])}`), (a, b) => [path.posix.relative(a, b), path.posix.resolve(a, b.slice(1)), path.win32.relative(`C:${a}`, `c:${b}`)]),
  headers: sample(30, ({ list, pick }) => [list(4, () => [pick(["append", "append", "set", "delete"]), pick(["A", "a", "Set-Cookie", "cookie", "b"]), pick(["1", " 2 ", "", "é", "x,y"])])], (steps) => {
    const headers = new Headers();
    for (const [method, name, value] of steps) headers[method](name, value);
    return [[...headers], headers.get("set-cookie")];
  }),
  equality: sample(61, ({ pick, below }) => { const a = pick(comparable); return [a, below(4) ? pick(comparable) : a]; }, (a, b) => [util.isDeepStrictEqual(made(a), made(b)), passes(assert.deepEqual, made(a), made(b))]),
  emitters: sample(31, ({ list, pick, below }) => [list(7, () => `${pick(["on", "once", "prependListener", "prependOnceListener", "off", "emit", "emit", "removeAllListeners"])} ${pick(["x", "x", "removeListener", "newListener"])} ${below(2)}`)], (steps) => {
    const emitter = new EventEmitter(), log = [], listeners = [0, 1].map((index) => (name) => log.push(index + (typeof name === "string" ? name : "")));
    for (const [method, name, index] of steps.map((step) => step.split(" "))) emitter[method](name, listeners[index]);
    return [log.join(), emitter.eventNames(), emitter.listenerCount("x")];
  }),
  ticks: sample(22, ({ list, pick }) => [list(4, () => list(3, () => pick(["tick", "job"])))], (chains) => new Promise((resolve) => setImmediate(() => {
    const log = [], later = { tick: process.nextTick, job: queueMicrotask };
    const step = (chain, index) => index < chains[chain].length && later[chains[chain][index]](() => (log.push(`${chain}.${index}`), step(chain, index + 1)));
    chains.forEach((_, chain) => step(chain, 0));
    setImmediate(() => resolve(log.join()));
  }))),
});
