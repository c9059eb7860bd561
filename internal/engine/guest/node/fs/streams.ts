// These are functions rather than classes, because graceful-fs applies them to objects of its own.
import { Buffer } from "../../builtins/buffer.ts";
import stream from "../../builtins/stream.ts";
import { answerLater } from "./async.ts";
import { closeSync, openSync, readSync, writeSync } from "./descriptors.ts";
import { optionsOf, type PathLike, pathOf } from "./native.ts";

type Done = (error?: unknown) => void;

interface StreamOptions {
  flags?: string;
  mode?: number;
  encoding?: string;
  fd?: number | { fd: number };
  start?: number;
  end?: number;
  autoClose?: boolean;
}

interface FileStream {
  fd: number | null;
  path?: string;
  pos?: number;
  last: number;
  bytesRead: number;
  bytesWritten: number;
  /** Why the file could not be opened, which is told once there can be listeners. */
  failure?: unknown;
  handle?: { fd: number };
  emit(event: string, ...args: unknown[]): void;
  push(chunk: Uint8Array | null): void;
  destroy(error?: unknown): void;
  once(event: string, listener: Done): void;
  end(): void;
}

function initialise(self: FileStream, base: () => void, path: PathLike, given: StreamOptions | string | undefined, defaults: StreamOptions): void {
  const options: StreamOptions = { ...defaults, ...(optionsOf(given) as StreamOptions) };
  const { fd, start, end = Infinity, encoding, autoClose = true } = options;
  Object.assign(self, { fd: typeof fd === "object" ? fd?.fd : fd, handle: typeof fd === "object" ? fd : undefined, pos: start, last: end });
  if (fd == null) {
    self.path = pathOf(path);
    try {
      self.fd = openSync(self.path, options.flags, options.mode);
    } catch (error) {
      Object.assign(self, { fd: null, failure: error });
    }
  }
  Reflect.apply(base, self, [{ highWaterMark: 64 * 1024, ...options, defaultEncoding: encoding, autoDestroy: autoClose }]);
}

const shared = {
  _construct(this: FileStream, done: Done): void {
    done(this.failure);
    if (this.failure || this.path === undefined) return;
    this.emit("open", this.fd);
    this.emit("ready");
  },
  _destroy(this: FileStream, error: unknown, done: Done): void {
    const { fd } = this;
    this.fd = null;
    if (this.handle) this.handle.fd = -1;
    answerLater(() => [fd === null || closeSync(fd)], (failure: unknown) => done(error ?? failure));
  },
};

export function ReadStream(this: FileStream, path: PathLike, options?: StreamOptions | string): void {
  this.bytesRead = 0;
  initialise(this, stream.Readable as unknown as () => void, path, options, { flags: "r" });
}

export function WriteStream(this: FileStream, path: PathLike, options?: StreamOptions | string): void {
  this.bytesWritten = 0;
  initialise(this, stream.Writable as unknown as () => void, path, options, { flags: "w" });
}

function inherit(derived: { prototype: object }, base: { prototype: object }, methods: object): void {
  Object.setPrototypeOf(derived, base);
  Object.assign(Object.setPrototypeOf(derived.prototype, base.prototype) as object, shared, methods);
}

inherit(ReadStream, stream.Readable, {
  _read(this: FileStream, size: number): void {
    const chunk = Buffer.alloc(Math.max(0, Math.min(size, this.last + 1 - (this.pos ?? this.bytesRead))));
    answerLater(() => [readSync(this.fd ?? -1, chunk, { position: this.pos })], (error: unknown, count: number) => {
      if (error) return this.destroy(error);
      this.bytesRead += count;
      if (this.pos !== undefined) this.pos += count;
      this.push(count > 0 ? chunk.subarray(0, count) : null);
    });
  },
  close(this: FileStream, done?: Done): void {
    if (done) this.once("close", done);
    this.destroy();
  },
});

inherit(WriteStream, stream.Writable, {
  _write(this: FileStream, chunk: Uint8Array, _encoding: string, done: Done): void {
    answerLater(() => [writeSync(this.fd ?? -1, chunk, { position: this.pos })], (error: unknown, count = 0) => {
      this.bytesWritten += count;
      if (this.pos !== undefined) this.pos += count;
      done(error);
    });
  },
  close(this: FileStream, done?: Done): void {
    if (done) this.once("close", done);
    this.end();
  },
});
