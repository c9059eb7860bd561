import { StringDecoder } from "../../builtins/string_decoder.ts";
import { codedError } from "../../node/errors.ts";
import { lackingFunction } from "../../node/lacking.ts";
import { nextTick } from "../ambient.ts";
import type { Buffer } from "../bytes/buffer.ts";
import { asFunction } from "../classes.ts";
import type { EventName, Listener } from "../emitter.ts";
import { from, fromWeb, iterate } from "./iteration.ts";
import { operators } from "./operators.ts";
import { announceSoon, available, deliver, endIfDrained, flow, hasRoom, isBroken, isDecoded, noteEnd, noteReadableListeners, type ReadableState, readAhead, requestMore, take, type Target } from "./reading.ts";
import { adoptMethods, beginLife, exposeState, fail, life, LivingStream, notImplemented, type Options, sideOf, sizeOf, toBuffer, whenConstructed } from "./stream.ts";

const Modern = class Readable extends LivingStream {
  static from = (source: unknown, options?: Options): unknown => from(source, options);
  static fromWeb = (source: unknown, options?: Options): unknown => fromWeb(source, options);

  declare _readableState: ReadableState;

  _read(_size: number): void {
    throw notImplemented("_read");
  }

  push(given: unknown, encoding?: string): boolean {
    const state = this._readableState;
    if (given === null) {
      noteEnd(this);
      return false;
    }
    const decoded = isDecoded(state, given, encoding);
    let chunk = state.objectMode || decoded ? given : toBuffer(given ?? "", encoding);
    if (sizeOf(state, chunk) > 0) {
      if (state.ended) fail(this, codedError("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF", Error));
      if (state.ended || isBroken(this)) return false;
      if (state.decoder && !decoded) chunk = state.decoder.write(chunk);
    }
    state.reading = false;
    if (sizeOf(state, chunk) > 0) deliver(this, chunk, "push");
    readAhead(this);
    return hasRoom(state);
  }

  unshift(given: unknown, encoding?: string): void {
    const state = this._readableState;
    if (given === null) return noteEnd(this);
    const asGiven = state.objectMode || isDecoded(state, given, encoding);
    const chunk = asGiven ? given : toBuffer(given ?? "", encoding);
    if (sizeOf(state, chunk) === 0) return;
    if (state.endEmitted) return fail(this, codedError("ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event", Error));
    if (isBroken(this)) return;
    deliver(this, state.decoder && !asGiven ? (chunk as Buffer).toString(state.decoder.encoding) : chunk, "unshift");
    readAhead(this);
  }

  read(wanted?: number): unknown {
    const state = this._readableState;
    const size = Number.parseInt(String(wanted));
    if (size > state.highWaterMark) state.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
    if (size !== 0) state.emittedReadable = false;
    const isOver = state.ended && state.length === 0;
    const isFull = size === 0 && state.needReadable && !hasRoom(state);
    if (isOver) endIfDrained(this);
    else if (isFull) announceSoon(this);
    let count = available(state, size);
    if (isFull || (state.ended && count === 0)) return null;
    if (state.needReadable || state.length === 0 || state.length - count < state.highWaterMark) requestMore(this);
    if (!state.reading) count = available(state, size);
    const chunk = count > 0 ? take(state, count) : null;
    state.needReadable ||= (count === 0 && state.length <= state.highWaterMark) || (state.length === 0 && !state.ended);
    if (state.length === 0 && state.ended && count !== size) endIfDrained(this);
    if (count > 0 && !this[life].errorEmitted && !this[life].closeEmitted) this.emit("data", chunk);
    return chunk;
  }

  setEncoding(encoding: string): this {
    const state = this._readableState;
    state.decoder = Reflect.construct(StringDecoder, [encoding]) as StringDecoder;
    const text = state.buffer.splice(0).map((chunk) => state.decoder?.write(chunk)).join("");
    if (text) state.buffer.push(text);
    state.length = text ? sizeOf(state, text) : 0;
    return this;
  }

  override on(name: EventName, listener: Listener): this {
    const state = this._readableState;
    super.on(name, listener);
    if (name === "data" && state.flowing !== false) this.resume();
    if (name === "readable" && !state.endEmitted && !state.readableListening) {
      Object.assign(state, { readableListening: true, needReadable: true, flowing: false, emittedReadable: false });
      if (state.length > 0) announceSoon(this);
      else if (!state.reading) nextTick(() => this.read(0));
    }
    return this;
  }

  override removeListener(name: EventName, listener: Listener): this {
    if (name === "readable") nextTick(() => noteReadableListeners(this));
    return super.removeListener(name, listener);
  }

  resume(): this {
    const state = this._readableState;
    if (this.destroyed) return this;
    state.paused = false;
    if (state.flowing) return this;
    state.flowing = !state.readableListening;
    if (state.resumeScheduled) return this;
    state.resumeScheduled = true;
    nextTick(() => {
      if (!state.reading) this.read(0);
      state.resumeScheduled = false;
      this.emit("resume");
      flow(this);
      if (state.flowing && !state.reading) this.read(0);
    });
    return this;
  }

  pause(): this {
    const state = this._readableState;
    if (this.destroyed) return this;
    const wasPaused = state.flowing === false;
    [state.flowing, state.paused] = [false, true];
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
    sync: true,
    needReadable: false,
    readableListening: false,
    emittedReadable: false,
    readingMore: false,
    resumeScheduled: false,
    paused: false,
    pipes: [],
    unpipers: new Map(),
  };
  adoptMethods(stream, options, ["read"]);
  beginLife(stream, options);
  whenConstructed(stream, () => stream._readableState.needReadable && readAhead(stream));
  if (typeof options.encoding === "string") stream.setEncoding(options.encoding);
}

export type Readable = InstanceType<typeof Modern>;
export const Readable = asFunction(Modern, initializeReadable);

Object.assign(Modern.prototype, { addListener: Modern.prototype.on, off: Modern.prototype.removeListener });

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
