// What readable and writable streams share: their options, and how they begin and end.
import { abortError, codedError, invalidType } from "../../node/errors.ts";
import { type Callback, nextTick } from "../ambient.ts";
import { Buffer } from "../bytes/buffer.ts";
import { viewOf } from "../bytes/encodings.ts";
import { asFunction } from "../classes.ts";
import type { AbortSignal } from "../dom/abort.ts";
import { EventEmitter, initializeEmitter } from "../emitter.ts";
import { finished } from "./pipeline.ts";

export type Options = Record<string, unknown> & { signal?: AbortSignal };

export interface Side {
  objectMode: boolean;
  highWaterMark: number;
  /** How much is buffered, in objects or else in bytes. */
  length: number;
}

interface Life {
  autoDestroy: boolean;
  emitClose: boolean;
  /** What waits for `_construct`, until that is done. */
  waiting?: (() => void)[];
  destroyed: boolean;
  closed: boolean;
  errored: unknown;
  errorEmitted?: boolean;
  closeEmitted?: boolean;
}

export const life = Symbol("life");

const Modern = class Stream extends EventEmitter {
  declare [life]: Life;
  declare _readableState?: { endEmitted: boolean; ended: boolean };
  declare _writableState?: { finished: boolean };

  /** For streams of the oldest kind, which only emit events. */
  pipe<Target extends EventEmitter & { write(chunk: unknown): unknown; end(): unknown }>(target: Target, options?: { end?: boolean }): Target {
    this.on("data", (chunk) => target.write(chunk));
    if (options?.end !== false) this.once("end", () => target.end());
    target.emit("pipe", this);
    return target;
  }
};

export type Stream = InstanceType<typeof Modern>;
export const Stream = asFunction(Modern, initializeEmitter);

const Living = class extends Stream {
  declare _construct?: (done: Callback) => void;

  get destroyed(): boolean {
    return this[life]?.destroyed ?? false;
  }

  set destroyed(value: boolean) {
    if (this[life]) this[life].destroyed = value;
  }

  get closed(): boolean {
    return this[life]?.closed ?? false;
  }

  get errored(): unknown {
    return this[life]?.errored ?? null;
  }

  _destroy(error: unknown, done: Callback): void {
    done(error);
  }

  destroy(cause?: unknown): this {
    const state = this[life];
    if (state.destroyed) return this;
    state.destroyed = true;
    state.errored ??= cause ?? null;
    const done: Callback = (error) => {
      state.errored ??= error ?? null;
      state.closed = true;
      nextTick(() => {
        const isNews = error && !state.errorEmitted;
        state.errorEmitted ||= Boolean(error);
        if (isNews) this.emit("error", error);
        state.closeEmitted = true;
        if (state.emitClose) this.emit("close");
      });
    };
    whenConstructed(this, () => this._destroy(cause ?? null, done));
    return this;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const isDone = this._readableState?.endEmitted ?? this._writableState?.finished;
    const error = this.destroyed || isDone ? undefined : abortError({});
    this.destroy(error);
    await new Promise<void>((resolve, reject) => finished(this, (failure) => (failure && failure !== error ? reject(failure) : resolve())));
  }
};

export type Living = InstanceType<typeof Living>;

/** The base of Readable and of Writable, which Node has no class for. */
export const LivingStream = Living;

export function whenConstructed(stream: Living, run: () => void): void {
  const { waiting } = stream[life];
  if (waiting) waiting.push(run);
  else run();
}

export function addAbortSignal(signal: AbortSignal, stream: Living): Living {
  const abort = (): unknown => stream.destroy(abortError(signal));
  if (signal.aborted) abort();
  else signal.addEventListener("abort", abort);
  return stream;
}

/** Takes methods given as options, as `{ read() {} }` gives `_read`. */
export function adoptMethods(stream: object, options: Options, names: string[]): void {
  for (const name of names) if (typeof options[name] === "function") Reflect.set(stream, `_${name}`, options[name]);
}

export function beginLife(stream: Living, options: Options): void {
  if (Object.hasOwn(stream, life)) return;
  initializeEmitter(stream);
  adoptMethods(stream, options, ["construct", "destroy"]);
  const state: Life = { autoDestroy: options.autoDestroy !== false, emitClose: options.emitClose !== false, destroyed: false, closed: false, errored: null };
  stream[life] = state;
  if (stream._construct) {
    const waiting: (() => void)[] = (state.waiting = []);
    const done: Callback = (error) => {
      state.waiting = undefined;
      if (error) fail(stream, error);
      for (const run of waiting) run();
    };
    nextTick(() => stream._construct?.(done));
  }
  if (options.signal) addAbortSignal(options.signal, stream);
}

export function fail(stream: Living, error: unknown): void {
  const state = stream[life];
  if (state.autoDestroy || state.destroyed) return void stream.destroy(error);
  if (!state.errorEmitted) nextTick(() => stream.emit("error", error));
  state.errorEmitted = true;
  state.errored ??= error;
}

export function destroyIfDone(stream: Living): void {
  if (stream[life].autoDestroy && stream._readableState?.endEmitted !== false && stream._writableState?.finished !== false) stream.destroy();
}

export function getDefaultHighWaterMark(objectMode: boolean): number {
  return objectMode ? 16 : 65_536;
}

export function sideOf(options: Options, name: "readable" | "writable"): Side {
  const objectMode = Boolean(options.objectMode || options[`${name}ObjectMode`]);
  return { objectMode, highWaterMark: Number(options.highWaterMark ?? options[`${name}HighWaterMark`] ?? getDefaultHighWaterMark(objectMode)), length: 0 };
}

export function sizeOf(side: Side, chunk: unknown): number {
  return side.objectMode ? 1 : (chunk as string | Buffer).length;
}

export function toBuffer(chunk: unknown, encoding?: string): Buffer {
  if (typeof chunk === "string") return Buffer.from(chunk, encoding);
  if (!ArrayBuffer.isView(chunk)) throw invalidType("chunk", "of type string or an instance of Buffer, TypedArray, or DataView", chunk);
  const { buffer, byteOffset, length } = viewOf(chunk);
  return Buffer.isBuffer(chunk) ? chunk : Buffer.from(buffer, byteOffset, length);
}

export function notImplemented(method: string): Error {
  return codedError("ERR_METHOD_NOT_IMPLEMENTED", `The ${method}() method is not implemented`, Error);
}

/** Defines properties that show a stream's state, and that a subclass may overwrite. */
export function exposeState<Owner>(prototype: Owner, getters: Record<string, (stream: Owner) => unknown>): void {
  for (const [name, read] of Object.entries(getters)) {
    Object.defineProperty(prototype, name, {
      get(this: Owner): unknown {
        return life in (this as object) ? read(this) : undefined;
      },
      set(this: Owner, value: unknown): void {
        if (value !== true) Object.defineProperty(this, name, { value, writable: true, configurable: true });
      },
      configurable: true,
    });
  }
}
