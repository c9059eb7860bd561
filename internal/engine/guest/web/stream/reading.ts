// The state of a readable stream, and the steps that move its data in the order that Node does.
import type { StringDecoder } from "../../builtins/string_decoder.ts";
import { nextTick } from "../ambient.ts";
import { Buffer } from "../bytes/buffer.ts";
import type { EventEmitter } from "../emitter.ts";
import type { Readable } from "./readable.ts";
import { destroyIfDone, fail, life, type Side, sizeOf } from "./stream.ts";

export type Target = EventEmitter & { write(chunk: unknown): unknown; end(): unknown };

export interface ReadableState extends Side {
  buffer: unknown[];
  flowing: boolean | null;
  /** Whether null was pushed. */
  ended: boolean;
  endEmitted: boolean;
  /** Whether `_read` was called and has not pushed yet. */
  reading: boolean;
  /** Whether `_read` is running, or has never run. What is pushed meanwhile is delivered later. */
  sync: boolean;
  /** Whether a reader came away with nothing, and is owed a "readable". */
  needReadable: boolean;
  readableListening: boolean;
  /** What is already set for a later tick. */
  emittedReadable: boolean;
  readingMore: boolean;
  resumeScheduled: boolean;
  paused: boolean;
  decoder?: StringDecoder;
  pipes: Target[];
  unpipers: Map<Target, () => void>;
}

export function isBroken(stream: Readable): boolean {
  return stream.destroyed || Boolean(stream.errored);
}

export function requestMore(stream: Readable): void {
  const state = stream._readableState;
  if (state.reading || state.ended || isBroken(stream) || stream[life].waiting) return;
  state.reading = state.sync = true;
  state.needReadable ||= state.length === 0;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    fail(stream, error);
  }
  state.sync = false;
}

/** How much a read of `size`, or of no size in particular, can have now. */
export function available(state: ReadableState, size: number): number {
  if (size <= 0 || state.length === 0) return 0;
  if (state.objectMode) return 1;
  if (Number.isNaN(size)) return state.flowing ? sizeOf(state, state.buffer[0]) : state.length;
  return size <= state.length || state.ended ? Math.min(size, state.length) : 0;
}

export function take(state: ReadableState, size: number): unknown {
  state.length -= size;
  const chunks: unknown[] = [];
  let gathered = 0;
  while (gathered < size) gathered += sizeOf(state, (chunks[chunks.length] = state.buffer.shift()));
  const whole = (chunks.length === 1 ? chunks[0] : state.decoder ? chunks.join("") : Buffer.concat(chunks as Buffer[])) as string | Buffer;
  if (gathered === size) return whole;
  state.buffer.unshift(whole.slice(size));
  return whole.slice(0, size);
}

export function flow(stream: Readable): void {
  while (stream._readableState.flowing && stream.read() !== null);
}

function announce(stream: Readable): void {
  const state = stream._readableState;
  if (!isBroken(stream) && (state.length > 0 || state.ended)) {
    stream.emit("readable");
    state.emittedReadable = false;
  }
  state.needReadable ||= !state.flowing && !state.ended && state.length <= state.highWaterMark;
  flow(stream);
}

export function announceSoon(stream: Readable): void {
  const state = stream._readableState;
  if (!state.emittedReadable) nextTick(() => announce(stream));
  [state.needReadable, state.emittedReadable] = [false, true];
}

export function readAhead(stream: Readable): void {
  const state = stream._readableState;
  if (state.readingMore || state.reading || stream[life].waiting) return;
  state.readingMore = true;
  nextTick(() => {
    for (let before = -1; before !== state.length && !state.ended && !state.reading && (state.length < state.highWaterMark || (state.flowing && state.length === 0)); ) {
      before = state.length;
      stream.read(0);
    }
    state.readingMore = false;
  });
}

export function endIfDrained(stream: Readable): void {
  const state = stream._readableState;
  nextTick(() => {
    if (state.endEmitted || state.length > 0 || stream.errored || stream[life].closeEmitted) return;
    state.endEmitted = true;
    stream.emit("end");
    destroyIfDone(stream);
  });
}

export function noteEnd(stream: Readable): void {
  const state = stream._readableState;
  state.reading = false;
  if (state.ended) return;
  const rest = state.decoder?.end();
  if (rest) keep(state, rest, "push");
  state.ended = true;
  if (state.sync) return announceSoon(stream);
  [state.needReadable, state.emittedReadable] = [false, true];
  announce(stream);
}

function keep(state: ReadableState, chunk: unknown, where: "push" | "unshift"): void {
  state.buffer[where](chunk);
  state.length += sizeOf(state, chunk);
}

export function deliver(stream: Readable, chunk: unknown, where: "push" | "unshift"): void {
  const state = stream._readableState;
  if (state.flowing && !state.sync && state.length === 0 && stream.listenerCount("data") > 0) stream.emit("data", chunk);
  else {
    keep(state, chunk, where);
    if (state.needReadable) announceSoon(stream);
  }
}

/** Whether a chunk is text that the stream's decoder need not see. */
export function isDecoded({ objectMode, decoder }: ReadableState, chunk: unknown, encoding?: string): boolean {
  return objectMode ? Boolean(encoding) : typeof chunk === "string" && decoder?.encoding === (encoding || "utf8");
}

export function hasRoom(state: ReadableState): boolean {
  return !state.ended && state.length < Math.max(state.highWaterMark, 1);
}

export function noteReadableListeners(stream: Readable): void {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount("readable") > 0;
  if (state.resumeScheduled && !state.paused) state.flowing = true;
  else if (stream.listenerCount("data") > 0) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}
