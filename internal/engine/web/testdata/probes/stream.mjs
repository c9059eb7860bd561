import Stream, { Duplex, PassThrough, pipeline, Readable, Transform, Writable } from "node:stream";
import { finished, pipeline as piped } from "node:stream/promises";
import { inherits } from "node:util";
import { each, table } from "./lib/table.mjs";

const sink = (log, options) => new Writable({ write: (chunk, _, done) => (log.push(String(chunk)), setImmediate(done)), ...options });
const upper = () => new Transform({ transform: (chunk, _, done) => done(null, String(chunk).toUpperCase()), flush: (done) => done(null, "!") });
const events = (stream, act) => new Promise((resolve) => {
  const log = [];
  for (const name of ["data", "end", "drain", "finish", "error"]) stream.on(name, (value) => log.push(`${name} ${value?.code ?? value ?? ""}`));
  stream.on("close", () => resolve(log));
  act(stream, log);
});

export default table({
  family: () => each([new Readable(), new Writable(), new Duplex(), Transform(), new PassThrough()], (stream) => [stream.constructor.name, ...[Stream, Readable, Writable, Duplex].map((kind) => stream instanceof kind), stream.readable, stream.writable].join()),
  oldStyles: () => {
    function Bare() { Stream.call(this); this.readable = true; }
    inherits(Bare, Stream);
    function Twice() { Transform.call(this, { objectMode: true }); }
    inherits(Twice, Transform);
    Twice.prototype._transform = (value, _, done) => done(null, value * 2);
    const source = new Bare();
    const result = source.pipe(new Twice()).toArray();
    source.emit("data", 2);
    source.emit("end");
    return result;
  },
  reading: () => events(new Readable({ read() {}, encoding: "utf8" }), (stream) => [Buffer.of(0xc3), Buffer.of(0xa9), "b", null].forEach((chunk) => stream.push(chunk))),
  sizedReads: () => {
    const stream = new Readable({ read() {} });
    stream.push("abc");
    stream.push("de");
    const first = String(stream.read(4));
    stream.unshift("x");
    return [first, stream.read(9), stream.readableLength, String(stream.read())];
  },
  writing: () => events(sink([], { highWaterMark: 2 }), (stream, log) => {
    log.push(stream.write("a"), stream.write("b", () => log.push("written")));
    stream.once("drain", () => stream.end("c", () => log.push("ended")));
  }),
  corked: () => events(new Writable({ writev(writes, done) { this.emit("data", writes.length); done(); } }), (stream) => (stream.cork(), stream.write("a"), stream.write("b"), stream.end())),
  writeAfterEnd: () => events(sink([]), (stream) => stream.end().write("a")),
  constructed: () => events(new Writable({ construct(done) { setImmediate(() => (this.emit("data", "ready"), done())); }, write(chunk, _, done) { this.emit("data", chunk); done(); } }), (stream) => stream.end("a")),
  destroyed: () => events(new PassThrough(), (stream) => stream.destroy(new Error("m"))),
  backPressure: async () => {
    const log = [];
    await piped(Readable.from(Array.from({ length: 500 }, (_, at) => `${at}`)), new PassThrough({ highWaterMark: 4 }), upper(), sink(log, { highWaterMark: 1 }));
    return [log.join("").length, log.join("").slice(-7)];
  },
  functions: () => piped(async function* () { yield* ["a", "b"]; }, upper(), async function* (source) { for await (const chunk of source) yield `${chunk}`; }, async (source) => (await Array.fromAsync(source)).join("")),
  failing: () => new Promise((resolve) => {
    const source = Readable.from("a");
    const last = pipeline(source, new Transform({ transform: (_, __, done) => done(new RangeError()) }), sink([]), (error) => resolve([error.name, source.destroyed, last.destroyed]));
  }),
  closedEarly: () => finished(new PassThrough().destroy()),
  leavingALoop: async () => {
    const stream = Readable.from([1, 2, 3]);
    for await (const _ of stream) break;
    await new Promise(setImmediate);
    return stream.destroyed;
  },
  aborted: () => piped(new PassThrough(), sink([]), { signal: AbortSignal.abort() }),
});
