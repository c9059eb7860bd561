// The classes that plugins see, whichever engine provides them.
export type Done = (error?: Error | null) => void;

export interface Bytes extends Uint8Array {
  toString(encoding?: string): string;
}

export interface Emitter {
  on(event: string, listener: (...args: never[]) => void): this;
  once(event: string, listener: (...args: never[]) => void): this;
  off(event: string, listener: (...args: never[]) => void): this;
  emit(event: string, ...args: unknown[]): boolean;
  listenerCount(event: string): number;
}

interface Stream extends Emitter {
  destroyed: boolean;
  destroy(error?: Error): this;
}

interface Source extends Stream {
  push(chunk: Bytes | null): boolean;
}

interface Sink extends Stream {
  writableEnded: boolean;
  write(chunk: unknown, ...rest: unknown[]): boolean;
  end(...args: unknown[]): this;
}

interface Builtins {
  buffer: { Buffer: { from(text: string, encoding: string): Bytes; concat(parts: Uint8Array[]): Bytes } };
  events: { EventEmitter: new () => Emitter };
  stream: { Readable: new () => Source; Writable: new () => Sink; Duplex: new (methods: object) => Source & Sink };
}

declare const process: { getBuiltinModule<Name extends keyof Builtins>(name: Name): Builtins[Name] };

export const { Buffer } = process.getBuiltinModule("buffer");
export const { EventEmitter } = process.getBuiltinModule("events");
export const { Duplex, Readable, Writable } = process.getBuiltinModule("stream");
