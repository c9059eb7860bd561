import { codedError } from "../../node/errors.ts";
import { type Callback, nextTick } from "../ambient.ts";
import { asFunction } from "../classes.ts";
import { adoptMethods, beginLife, destroyIfDone, exposeState, fail, life, LivingStream, notImplemented, type Options, type Side, sideOf, sizeOf, toBuffer, whenConstructed } from "./stream.ts";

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
  /** Whether `_write` was called and has not answered yet. */
  writing: boolean;
  /** Whether the queue is being worked through. */
  flushing: boolean;
  /** How many callbacks are still to come before "finish". */
  awaited: number;
  needDrain: boolean;
  /** Whether `end` was called, and the callbacks that it was given. */
  ended: boolean;
  endCallbacks: Callback[];
  finalCalled: boolean;
  finished: boolean;
}

function destroyedError(method: string): Error {
  return codedError("ERR_STREAM_DESTROYED", `Cannot call ${method} after a stream was destroyed`, Error);
}

function isHeldUp(stream: Writable): boolean {
  const state = stream._writableState;
  return state.writing || stream.destroyed || Boolean(stream.errored || stream[life].waiting);
}

function flush(stream: Writable): void {
  const state = stream._writableState;
  if (state.flushing || state.corked || stream.destroyed || stream[life].waiting) return;
  state.flushing = true;
  try {
    while (state.queue.length > 0 && !state.writing) perform(stream, state.queue.splice(0, stream._writev ? Infinity : 1));
  } finally {
    state.flushing = false;
  }
}

function perform(stream: Writable, writes: Write[]): void {
  const state = stream._writableState;
  let sync = true;
  let answered = false;
  const done: Callback = (error) => {
    if (answered) return fail(stream, codedError("ERR_MULTIPLE_CALLBACK", "Callback called multiple times", Error));
    answered = true;
    state.writing = false;
    for (const { chunk } of writes) state.length -= sizeOf(state, chunk);
    if (error) stream[life].errored ??= error;
    else flush(stream);
    if (sync) nextTick(() => report(stream, writes, error));
    else report(stream, writes, error);
  };
  state.writing = true;
  if (writes.length > 1) stream._writev?.(writes, done);
  else stream._write(writes[0].chunk, writes[0].encoding, done);
  sync = false;
}

function report(stream: Writable, writes: Write[], error: unknown): void {
  const state = stream._writableState;
  if (!error && state.needDrain && state.length === 0 && !state.ended && !stream.destroyed) {
    state.needDrain = false;
    stream.emit("drain");
  }
  state.awaited -= writes.length;
  for (const { callback } of writes) callback?.(error || null);
  if (error || stream.destroyed) abandon(stream);
  if (error) fail(stream, error);
  else finishIfDone(stream);
}

/** Tells all who still wait that nothing more will be written. */
function abandon(stream: Writable): void {
  const state = stream._writableState;
  if (state.writing) return;
  for (const { chunk, callback } of state.queue.splice(0)) {
    state.length -= sizeOf(state, chunk);
    callback?.(stream.errored ?? destroyedError("write"));
  }
  for (const callback of state.endCallbacks.splice(0)) callback(stream.errored ?? destroyedError("end"));
}

function canFinish(stream: Writable): boolean {
  const state = stream._writableState;
  return state.ended && !state.finished && state.queue.length === 0 && !isHeldUp(stream);
}

function finishIfDone(stream: Writable): void {
  const state = stream._writableState;
  if (!canFinish(stream)) return;
  if (!state.finalCalled) {
    state.finalCalled = true;
    if (stream._final) return callFinal(stream);
    stream.emit("prefinish");
  }
  if (state.awaited > 0) return;
  state.awaited++;
  nextTick(() => canFinish(stream) && finish(stream));
}

function callFinal(stream: Writable): void {
  const state = stream._writableState;
  const done: Callback = (error) => {
    if (error) {
      for (const callback of state.endCallbacks.splice(0)) callback(error);
      fail(stream, error);
    } else if (canFinish(stream)) {
      stream.emit("prefinish");
      nextTick(() => finish(stream));
    }
  };
  state.awaited++;
  try {
    stream._final?.(done);
  } catch (error) {
    done(error);
  }
}

function finish(stream: Writable): void {
  const state = stream._writableState;
  state.finished = true;
  for (const callback of state.endCallbacks.splice(0)) callback(null);
  stream.emit("finish");
  destroyIfDone(stream);
}

/** Returns whether there is room for more, or the error for a write that comes too late. */
function accept(stream: Writable, given: unknown, wanted: unknown, callback?: Callback): boolean | Error {
  const state = stream._writableState;
  const encoding = (wanted as string | undefined) || state.defaultEncoding;
  if (given === null) throw codedError("ERR_STREAM_NULL_VALUES", "May not write null values to stream");
  const asGiven = state.objectMode || (typeof given === "string" && !state.decodeStrings);
  const chunk = asGiven ? given : toBuffer(given, encoding);
  if (state.ended || stream.destroyed) {
    const error = state.ended ? codedError("ERR_STREAM_WRITE_AFTER_END", "write after end", Error) : destroyedError("write");
    nextTick(() => callback?.(error));
    fail(stream, error);
    return error;
  }
  const write = { chunk, encoding: asGiven ? encoding : "buffer", callback };
  state.awaited++;
  state.length += sizeOf(state, chunk);
  if (state.corked || isHeldUp(stream)) state.queue.push(write);
  else perform(stream, [write]);
  const hasRoom = state.length < state.highWaterMark || state.length === 0;
  state.needDrain ||= !hasRoom;
  return hasRoom && !stream.destroyed && !stream.errored;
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

  write(chunk: unknown, ...rest: unknown[]): boolean {
    const callback = takeCallback(rest);
    return accept(this, chunk, rest[0], callback) === true;
  }

  end(...args: unknown[]): this {
    const state = this._writableState;
    const callback = takeCallback(args);
    const accepted = args[0] != null && accept(this, args[0], args[1]);
    let error: unknown = accepted instanceof Error ? accepted : undefined;
    state.corked &&= 1;
    this.uncork();
    if (!state.ended && !error && !this.errored) {
      state.ended = true;
      finishIfDone(this);
    } else if (state.finished) error ??= codedError("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished", Error);
    else if (this.destroyed) error ??= destroyedError("end");
    error ??= this.errored;
    if (callback && error) nextTick(() => callback(error));
    else if (callback) state.endCallbacks.push(callback);
    return this;
  }

  override destroy(cause?: unknown): this {
    const { queue, endCallbacks } = this._writableState;
    if (!this.destroyed && queue.length + endCallbacks.length > 0) nextTick(() => abandon(this));
    return super.destroy(cause);
  }

  cork(): void {
    this._writableState.corked++;
  }

  uncork(): void {
    const state = this._writableState;
    if (state.corked > 0 && --state.corked === 0) flush(this);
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
    flushing: false,
    awaited: 0,
    needDrain: false,
    ended: none,
    endCallbacks: [],
    finalCalled: false,
    finished: none,
  };
  adoptMethods(stream, options, ["write", "writev", "final"]);
  beginLife(stream, options);
  whenConstructed(stream, () => {
    flush(stream);
    finishIfDone(stream);
  });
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
