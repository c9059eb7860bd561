import type { Callback } from "../ambient.ts";
import { asFunction } from "../classes.ts";
import { initializeReadable, Readable } from "./readable.ts";
import { adoptMethods, notImplemented, type Options } from "./stream.ts";
import { initializeWritable, Writable } from "./writable.ts";

const ModernDuplex = class Duplex extends Readable {
  declare allowHalfOpen: boolean;
};

type Duplex = InstanceType<typeof ModernDuplex> & Writable;

const { constructor: _, ...writableMembers } = Object.getOwnPropertyDescriptors<object>(Writable.prototype) as PropertyDescriptorMap;
Object.defineProperties(ModernDuplex.prototype, writableMembers);

function initializeDuplex(given: InstanceType<typeof ModernDuplex>, options?: Options): void {
  const stream = given as Duplex;
  initializeReadable(stream, options);
  initializeWritable(stream, options);
  stream.allowHalfOpen = options?.allowHalfOpen !== false;
  if (!stream.allowHalfOpen) stream.once("end", () => stream.end());
}

export const Duplex = asFunction(ModernDuplex, initializeDuplex);

/** Lets the next write in, once the reader has room. */
const heldBack = Symbol("heldBack");

const ModernTransform = class Transform extends Duplex {
  declare [heldBack]?: Callback;
  declare _flush?: (done: Callback) => void;

  _transform(_chunk: unknown, _encoding: string, _done: Callback): void {
    throw notImplemented("_transform");
  }

  _write(chunk: unknown, encoding: string, done: Callback): void {
    const state = this._readableState;
    const before = state.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return done(error);
      if (result != null) this.push(result);
      if (state.ended || state.length === before || state.length < state.highWaterMark || (this as unknown as Writable)._writableState.ended) done();
      else this[heldBack] = done;
    });
  }

  override _read(): void {
    const done = this[heldBack];
    this[heldBack] = undefined;
    done?.();
  }

  _final(done: Callback): void {
    flush(this, done);
  }
};

type Transform = InstanceType<typeof ModernTransform>;

function flush(stream: Transform, done: Callback): void {
  const flushed: Callback = (error, result) => {
    if (error) return done(error);
    if (result != null) stream.push(result);
    stream.push(null);
    done();
  };
  if (stream._flush) stream._flush(flushed);
  else flushed();
}

function initializeTransform(stream: Transform, options?: Options): void {
  initializeDuplex(stream, options);
  stream._readableState.sync = false;
  adoptMethods(stream, options ?? {}, ["transform", "flush"]);
  // A subclass with its own `_final` is still flushed.
  stream.on("prefinish", () => stream._final !== ModernTransform.prototype._final && flush(stream, (error) => error && stream.destroy(error)));
}

export const Transform = asFunction(ModernTransform, initializeTransform);

const ModernPassThrough = class PassThrough extends Transform {
  override _transform(chunk: unknown, _encoding: string, done: Callback): void {
    done(null, chunk);
  }
};

export const PassThrough = asFunction(ModernPassThrough, initializeTransform);
