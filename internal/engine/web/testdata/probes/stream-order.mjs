import { once } from "node:events";
import { PassThrough, Readable, Transform, Writable } from "node:stream";
import * as consumers from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { StringDecoder } from "node:string_decoder";
import { sample } from "./lib/seeded.mjs";
import { table } from "./lib/table.mjs";

const encodings = ["utf8", "utf16le", "base64", "hex", "latin1"];
const parts = ({ list, text }) => list(4, () => text(3, ["61", "c3", "a9", "f09f", "9880", "3dd8", "00de", "ff"]));
const bytes = (hexes) => hexes.map((hex) => Buffer.from(hex, "hex"));
const sources = {
  from: (chunks) => Readable.from(chunks),
  fromBytes: (chunks) => Readable.from(chunks, { objectMode: false }),
  pushed: (chunks) => new Readable({ read() { for (const chunk of [...chunks, null]) this.push(chunk); } }),
  written: (chunks) => chunks.reduce((stream, chunk) => (stream.write(chunk), stream), new PassThrough()).end(),
  web: (chunks) => Readable.fromWeb(ReadableStream.from(chunks.filter((chunk) => chunk.length))),
};
const readers = {
  iterate: (stream) => stream.toArray(),
  async data(stream, got = []) { await once(stream.on("data", (chunk) => got.push(chunk)), "end"); return got; },
  async readable(stream, got = []) { await once(stream.on("readable", () => { for (let chunk; (chunk = stream.read()) !== null; ) got.push(chunk); }), "end"); return got; },
  async pipe(stream, got = []) { await pipeline(stream, new Writable({ objectMode: true, highWaterMark: 1, write: (chunk, _, done) => (got.push(chunk), setImmediate(done)) })); return got; },
};
const numbers = () => Readable.from([1, 2, 3]);
const settles = (promise) => Promise.race([promise, new Promise((resolve) => setTimeout(resolve, 5000, "hangs").unref())]);

const reads = ["push", "push", "push", "end", "read", "readSome", "data", "readable", "unshift", "pause", "resume", "destroy", "wait", "wait"];
const writes = ["write", "write", "cork", "uncork", "end", "destroy", "fail", "wait"];

export default table({
  splitCharacter: () => Readable.from(bytes(["c3", "a9"])).setEncoding("utf8").toArray(),
  decoding: sample(60, (random) => [random.pick(Object.keys(sources)), random.pick(Object.keys(readers)), random.pick(encodings), parts(random)], async (source, reader, encoding, hexes) =>
    settles(readers[reader](sources[source](bytes(hexes)).setEncoding(encoding)).then((chunks) => [chunks.join(""), chunks.every((chunk) => typeof chunk === "string")]))),
  decoder: sample(61, (random) => [random.pick(encodings), parts(random)], (encoding, hexes) => {
    const decoder = new StringDecoder(encoding);
    return [...bytes(hexes).map((chunk) => decoder.write(chunk)), decoder.end()];
  }),
  writing: sample(62, ({ pick, list }) => [pick(["sync", "async", "transform"]), list(6, () => pick(writes))], async (kind, steps) => {
    const log = [], wait = () => new Promise(setImmediate);
    const write = (chunk, _, done) => { log.push(`got ${chunk}`); (kind === "async" ? queueMicrotask : (run) => run())(() => done(String(chunk) === "bad" ? new Error("bad") : null)); };
    const stream = kind === "transform" ? new Transform({ highWaterMark: 2, transform: write }).resume() : new Writable({ highWaterMark: 2, write });
    for (const name of ["drain", "finish", "error", "close"]) stream.on(name, (error) => log.push(name + (error?.code ?? "")));
    for (const [index, step] of steps.entries()) {
      const done = (error) => log.push(`done ${index} ${error?.code ?? error?.message}`);
      if (step === "wait") await wait();
      else if (step === "write" || step === "fail") log.push(stream.write(step === "fail" ? "bad" : `${index}`, done));
      else stream[step](step === "end" ? done : undefined);
    }
    await wait();
    return log.join();
  }),
  reading: sample(63, ({ list, pick }) => [list(7, () => pick(reads))], async (steps) => {
    const log = [], wait = () => new Promise(setImmediate);
    const stream = new Readable({ highWaterMark: 4, encoding: "utf8", read() {} });
    const note = (name) => stream.on(name, (value) => log.push(`${name} ${value?.code ?? value ?? ""}`.trim()));
    ["end", "error", "close"].forEach(note);
    const actions = { push: (index) => log.push(stream.push(`${index}${index}`)), end: () => stream.push(null), read: () => log.push(stream.read()), readSome: () => log.push(stream.read(3)), data: () => note("data"), readable: () => note("readable"), unshift: () => stream.unshift("u"), pause: () => stream.pause(), resume: () => stream.resume(), destroy: () => stream.destroy() };
    for (const [index, step] of steps.entries()) step === "wait" ? await wait() : actions[step](index);
    await wait();
    return log.join();
  }),
  operators: () => Promise.all([
    numbers().map(async (n) => n * 2).filter((n) => n > 2).toArray(), numbers().flatMap((n) => [n, n]).drop(1).take(3).toArray(), numbers().reduce((a, b) => a + b),
    numbers().find((n) => n > 1), numbers().some((n) => n > 3), numbers().every((n) => n > 0), numbers().forEach(() => 1), Readable.from([]).reduce(() => 1).catch((error) => error.code),
  ]),
  consumers: () => Promise.all([consumers.text(Readable.from(bytes(["c3", "a9"]))), consumers.json(new Response("[1]").body), consumers.buffer(Readable.from(["a", "b"]))]),
  dispose: () => Promise.all([new Writable(), new Readable(), new PassThrough()].map(async (stream) => (await stream[Symbol.asyncDispose](), [stream.destroyed, stream.errored?.name]))),
  longSearch() {
    const long = Buffer.alloc(1 << 16, "a").fill("b", 30_000, 30_001);
    return [long.indexOf("ab"), long.lastIndexOf("ab"), long.indexOf("ac"), long.indexOf("ab", 30_000), long.lastIndexOf("ab", 29_998)];
  },
});
