import { StringDecoder } from "../../builtins/string_decoder.ts";
import { codedError } from "../../node/errors.ts";
import { lackingFunction } from "../../node/lacking.ts";
import { nextTick } from "../ambient.ts";
import { Buffer } from "../bytes/buffer.ts";
import { asFunction } from "../classes.ts";
import type { EventEmitter, EventName, Listener } from "../emitter.ts";
import { from, fromWeb, iterate } from "./iteration.ts";
import { operators } from "./operators.ts";
import { adoptMethods, beginLife, destroyIfDone, exposeState, fail, LivingStream, notImplemented, type Options, type Side, sideOf, sizeOf, toBuffer, whenConstructed } from "./stream.ts";

type Target = EventEmitter & { write(chunk: unknown): unknown; end(): unknown };

interface ReadableState extends Side {
  buffer: unknown[];
  flowing: boolean | null;
  /** Whether null was pushed. */
  ended: boolean;
  endEmitted: boolean;
  /** Whether `_read` was called and has not pushed yet. */
  reading: boolean;
  /** Whether there is news for those who listen for "readable". */
  fresh: boolean;
  scheduled: boolean;
  decoder?: StringDecoder;
  pipes: Target[];
  unpipers: Map<Target, () => void>;
}

function requestMore(stream: Readable): void {
  const state = stream._readableState;
  if (state.reading || state.ended || stream.destroyed) return;
  state.reading = true;
  whenConstructed(stream, () => {
    try {
      stream._read(state.highWaterMark);
    } catch (error) {
      fail(stream, error);
    }
  });
}

function take(state: ReadableState, size?: number): unknown {
  if (state.buffer.length === 0 || size === 0 || (!state.objectMode && !state.ended && (size ?? 0) > state.length)) return null;
  let chunk = state.buffer.shift();
  if (!state.objectMode && (size !== undefined || !state.flowing)) {
    const chunks = [chunk, ...state.buffer];
    const whole = state.decoder ? chunks.join("") : Buffer.concat(chunks as Buffer[]);
    chunk = whole.slice(0, size);
    state.buffer = size !== undefined && size < whole.length ? [whole.slice(size)] : [];
  }
  state.length -= sizeOf(state, chunk);
  return chunk;
}

/** Delivers what is buffered, in a later tick, and reads ahead. */
function schedule(stream: Readable): void {
  const state = stream._readableState;
  if (state.scheduled) return;
  state.scheduled = true;
  nextTick(() => {
    state.scheduled = false;
    if (stream.destroyed) return;
    if (state.fresh && stream.listenerCount("readable") > 0) {
      state.fresh = false;
      stream.emit("readable");
    }
    while (state.flowing && stream.read() !== null);
    if (state.length < state.highWaterMark) requestMore(stream);
  });
}

function endIfDrained(stream: Readable): void {
  const state = stream._readableState;
  nextTick(() => {
    if (state.endEmitted || state.length > 0 || stream.destroyed) return;
    state.endEmitted = true;
    stream.emit("end");
    destroyIfDone(stream);
  });
}

function add(stream: Readable, given: unknown, encoding: string | undefined, first: boolean): void {
  const state = stream._readableState;
  const { objectMode, decoder } = state;
  const decoded = objectMode ? Boolean(encoding) || first : typeof given === "string" && decoder?.encoding === (encoding || "utf8");
  let chunk = objectMode || decoded ? given : toBuffer(given ?? "", encoding);
  if (decoder && !decoded) chunk = first ? (chunk as Buffer).toString(decoder.encoding) : decoder.write(chunk);
  if (sizeOf(state, chunk) === 0) return;
  state.buffer[first ? "unshift" : "push"](chunk);
  state.length += sizeOf(state, chunk);
  state.fresh = true;
}

const Modern = class Readable extends LivingStream {
  static from = (source: unknown, options?: Options): unknown => from(source, options);
  static fromWeb = (source: unknown, options?: Options): unknown => fromWeb(source, options);

  declare _readableState: ReadableState;

  _read(_size: number): void {
    throw notImplemented("_read");
  }

  push(chunk: unknown, encoding?: string): boolean {
    const state = this._readableState;
    state.reading = false;
    if (chunk === null) {
      const rest = state.decoder?.end();
      if (rest) add(this, rest, state.decoder?.encoding, false);
      state.ended = state.fresh = true;
    } else if (state.ended) fail(this, codedError("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF", Error));
    else add(this, chunk, encoding, false);
    schedule(this);
    return !state.ended && state.length < Math.max(state.highWaterMark, 1);
  }

  unshift(chunk: unknown, encoding?: string): void {
    add(this, chunk, encoding, true);
    schedule(this);
  }

  read(size?: number): unknown {
    const state = this._readableState;
    if (this.destroyed) return null;
    if (state.length < Math.max(state.highWaterMark, size ?? 1)) requestMore(this);
    const chunk = take(state, size);
    if (state.ended && state.length === 0) endIfDrained(this);
    if (chunk !== null) this.emit("data", chunk);
    return chunk;
  }

  setEncoding(encoding: string): this {
    const state = this._readableState;
    state.decoder = Reflect.construct(StringDecoder, [encoding]) as StringDecoder;
    const text = state.buffer.splice(0).map((chunk) => state.decoder?.write(chunk)).join("");
    if (text) state.buffer.push(text);
    state.length = text.length;
    return this;
  }

  override on(name: EventName, listener: Listener): this {
    super.on(name, listener);
    if (name === "data" && this._readableState.flowing !== false) this.resume();
    if (name === "readable") {
      this._readableState.flowing = false;
      schedule(this);
    }
    return this;
  }

  resume(): this {
    const state = this._readableState;
    if (state.flowing) return this;
    state.flowing = this.listenerCount("readable") === 0;
    nextTick(() => this.emit("resume"));
    schedule(this);
    return this;
  }

  pause(): this {
    const wasPaused = this.isPaused();
    this._readableState.flowing = false;
    if (!wasPaused) this.emit("pause");
    return this;
  }

  isPaused(): boolean {
    return this._readableState.flowing === false;
  }

  override pipe<Given extends Target>(target: Given, options?: { end?: boolean }): Given {
    const { pipes, unpipers, endEmitted } = this._readableState;
    const write = (chunk: unknown): unknown => target.write(chunk) === false && this.pause();
    const drained = (): unknown => pipes.some((pipe) => Reflect.get(pipe, "writableNeedDrain")) || this.resume();
    const end = (): unknown => options?.end === false || Reflect.get(target, "_isStdio") || target.end();
    const closed = (): unknown => this.unpipe(target);
    pipes.push(target);
    unpipers.set(target, () => {
      this.off("data", write).off("end", end);
      target.removeListener("drain", drained).removeListener("close", closed).emit("unpipe", this);
    });
    target.on("drain", drained).on("close", closed).emit("pipe", this);
    this.on("data", write).once("end", end).resume();
    if (endEmitted) nextTick(end);
    return target;
  }

  unpipe(only?: Target): this {
    const { pipes, unpipers } = this._readableState;
    for (const target of pipes.filter((pipe) => !only || pipe === only)) {
      pipes.splice(pipes.indexOf(target), 1);
      unpipers.get(target)?.();
      if (pipes.length === 0) this.pause();
    }
    return this;
  }

  toArray(): Promise<unknown[]> {
    return Array.fromAsync(this);
  }

  [Symbol.asyncIterator](): AsyncGenerator<unknown> {
    return iterate(this);
  }
};

export function initializeReadable(stream: Readable, given?: Options): void {
  const options = given ?? {};
  const none = options.readable === false;
  stream._readableState = {
    ...sideOf(options, "readable"),
    buffer: [],
    flowing: null,
    ended: none,
    endEmitted: none,
    reading: false,
    fresh: false,
    scheduled: false,
    pipes: [],
    unpipers: new Map(),
  };
  adoptMethods(stream, options, ["read"]);
  beginLife(stream, options);
  if (typeof options.encoding === "string") stream.setEncoding(options.encoding);
}

export type Readable = InstanceType<typeof Modern>;
export const Readable = asFunction(Modern, initializeReadable);

Object.assign(Modern.prototype, { addListener: Modern.prototype.on });

for (const [holder, names] of [
  [Readable, "toWeb wrap"],
  [Readable.prototype, "compose iterator wrap"],
] as const) {
  for (const name of names.split(" ")) Reflect.set(holder, name, lackingFunction(`node:stream.Readable's ${name}`));
}

for (const name of ["drop", "every", "filter", "find", "flatMap", "forEach", "map", "reduce", "some", "take"] as const) {
  function operate(this: Readable, ...args: unknown[]): unknown {
    return Reflect.apply(operators[name], undefined, [this, ...args]);
  }
  Object.defineProperty(Modern.prototype, name, { value: operate, writable: true, configurable: true });
}

exposeState(Modern.prototype, {
  readable: (stream) => !stream.destroyed && !stream.errored && !stream._readableState.endEmitted,
  readableAborted: (stream) => stream.destroyed && !stream._readableState.endEmitted,
  readableEncoding: (stream) => stream._readableState.decoder?.encoding ?? null,
  readableEnded: (stream) => stream._readableState.endEmitted,
  readableFlowing: (stream) => stream._readableState.flowing,
  readableHighWaterMark: (stream) => stream._readableState.highWaterMark,
  readableLength: (stream) => stream._readableState.length,
  readableObjectMode: (stream) => stream._readableState.objectMode,
});
