import { codedError } from "../../node/errors.ts";
import { type Callback, nextTick } from "../ambient.ts";
import { asFunction } from "../classes.ts";
import { adoptMethods, beginLife, destroyIfDone, exposeState, fail, LivingStream, notImplemented, type Options, type Side, sideOf, sizeOf, toBuffer, whenConstructed } from "./stream.ts";

interface Write {
  chunk: unknown;
  encoding: string;
  callback?: Callback;
}

interface WritableState extends Side {
  queue: Write[];
  defaultEncoding: string;
  decodeStrings: boolean;
  corked: number;
  /** Whether `_write` or `_final` was called and has not answered yet. */
  writing: boolean;
  needDrain: boolean;
  /** Whether `end` was called. */
  ended: boolean;
  finished: boolean;
}

function destroyedError(): Error {
  return codedError("ERR_STREAM_DESTROYED", "Cannot call write after a stream was destroyed", Error);
}

/** Does the next write, or finishes after the last. */
function advance(stream: Writable): void {
  const state = stream._writableState;
  if (stream.destroyed || stream.errored) {
    for (const { callback } of state.queue.splice(0)) nextTick(() => callback?.(stream.errored ?? destroyedError()));
  } else if (!state.writing && !state.corked && !state.finished && (state.queue.length > 0 || state.ended)) {
    state.writing = true;
    whenConstructed(stream, () => (state.queue.length > 0 ? writeNext(stream) : finish(stream)));
  }
}

function writeNext(stream: Writable): void {
  const state = stream._writableState;
  const writes = state.queue.splice(0, stream._writev ? Infinity : 1);
  let sync = true;
  const done: Callback = (error) => {
    state.writing = false;
    for (const { chunk } of writes) state.length -= sizeOf(state, chunk);
    const report = (): void => {
      if (!error && state.needDrain && state.length === 0 && !state.ended && !stream.destroyed) {
        state.needDrain = false;
        stream.emit("drain");
      }
      for (const { callback } of writes) callback?.(error ?? null);
    };
    if (sync) nextTick(report);
    else report();
    if (error) fail(stream, error);
    // Going on at once would grow the stack with each queued write.
    if (sync && state.queue.length > 0) nextTick(() => advance(stream));
    else advance(stream);
  };
  if (writes.length > 1) stream._writev?.(writes, done);
  else stream._write(writes[0].chunk, writes[0].encoding, done);
  sync = false;
}

function finish(stream: Writable): void {
  const done: Callback = (error) => {
    if (error) return fail(stream, error);
    stream.emit("prefinish");
    nextTick(() => {
      if (stream.destroyed) return;
      stream._writableState.finished = true;
      stream.emit("finish");
      destroyIfDone(stream);
    });
  };
  try {
    if (stream._final) stream._final(done);
    else done();
  } catch (error) {
    done(error);
  }
}

function takeCallback(args: unknown[]): Callback | undefined {
  const at = args.findIndex((argument) => typeof argument === "function");
  return at < 0 ? undefined : (args.splice(at)[0] as Callback);
}

const Modern = class Writable extends LivingStream {
  declare _writableState: WritableState;
  declare _writev?: (writes: Write[], done: Callback) => void;
  declare _final?: (done: Callback) => void;

  /** A Duplex inherits from Readable, and is a Writable all the same. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return Function.prototype[Symbol.hasInstance].call(this, value) || (this.prototype === Modern.prototype && "_writableState" in Object(value));
  }

  _write(chunk: unknown, encoding: string, done: Callback): void {
    if (!this._writev) throw notImplemented("_write");
    this._writev([{ chunk, encoding }], done);
  }

  write(given: unknown, ...rest: unknown[]): boolean {
    const state = this._writableState;
    const callback = takeCallback(rest);
    const encoding = (rest[0] as string | undefined) || state.defaultEncoding;
    if (given === null) throw codedError("ERR_STREAM_NULL_VALUES", "May not write null values to stream");
    const asGiven = state.objectMode || (typeof given === "string" && !state.decodeStrings);
    const chunk = asGiven ? given : toBuffer(given, encoding);
    if (state.ended || this.destroyed) {
      const error = state.ended ? codedError("ERR_STREAM_WRITE_AFTER_END", "write after end", Error) : destroyedError();
      nextTick(() => callback?.(error));
      fail(this, error);
      return false;
    }
    state.length += sizeOf(state, chunk);
    state.queue.push({ chunk, encoding: asGiven ? encoding : "buffer", callback });
    advance(this);
    const hasRoom = state.length < state.highWaterMark || state.length === 0;
    state.needDrain ||= !hasRoom;
    return hasRoom && !this.destroyed;
  }

  end(...args: unknown[]): this {
    const state = this._writableState;
    const callback = takeCallback(args);
    if (args[0] != null) Modern.prototype.write.call(this, args[0], args[1]);
    if (callback && state.finished) nextTick(() => callback(codedError("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished", Error)));
    else if (callback) this.prependOnceListener("finish", () => callback(null)).once("close", () => state.finished || callback(this.errored ?? destroyedError()));
    state.corked = 0;
    state.ended = true;
    advance(this);
    return this;
  }

  cork(): void {
    this._writableState.corked++;
  }

  uncork(): void {
    this._writableState.corked &&= this._writableState.corked - 1;
    advance(this);
  }

  setDefaultEncoding(encoding: string): this {
    this._writableState.defaultEncoding = encoding;
    return this;
  }
};

export function initializeWritable(stream: Writable, given?: Options): void {
  const options = given ?? {};
  const none = options.writable === false;
  stream._writableState = {
    ...sideOf(options, "writable"),
    queue: [],
    defaultEncoding: String(options.defaultEncoding ?? "utf8"),
    decodeStrings: options.decodeStrings !== false,
    corked: 0,
    writing: false,
    needDrain: false,
    ended: none,
    finished: none,
  };
  adoptMethods(stream, options, ["write", "writev", "final"]);
  beginLife(stream, options);
}

export type Writable = InstanceType<typeof Modern>;
export const Writable = asFunction(Modern, initializeWritable);

exposeState(Modern.prototype, {
  writable: (stream) => !stream.destroyed && !stream.errored && !stream._writableState.ended,
  writableCorked: (stream) => stream._writableState.corked,
  writableEnded: (stream) => stream._writableState.ended,
  writableFinished: (stream) => stream._writableState.finished,
  writableHighWaterMark: (stream) => stream._writableState.highWaterMark,
  writableLength: (stream) => stream._writableState.length,
  writableNeedDrain: (stream) => stream._writableState.needDrain,
  writableObjectMode: (stream) => stream._writableState.objectMode,
});
