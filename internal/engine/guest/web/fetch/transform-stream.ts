import { TextDecoder, TextEncoder } from "../bytes/text-coding.ts";
import { webInterface } from "../classes.ts";
import { type Controller, ReadableStream } from "./readable-stream.ts";

interface Sink {
  start?(): unknown;
  write?(chunk: unknown): unknown;
  close?(): unknown;
  abort?(reason: unknown): unknown;
}

export interface Writer {
  readonly ready: Promise<unknown>;
  write(chunk: unknown): Promise<unknown>;
  close(): Promise<unknown>;
  abort(reason?: unknown): Promise<unknown>;
  releaseLock(): void;
}

/** Hands its sink one thing at a time. After a failure, all that follows fails with it. */
export class WritableStream {
  #sink: Sink;
  #work: Promise<unknown>;
  #locked = false;

  constructor(sink: Sink = {}) {
    this.#sink = sink;
    this.#work = Promise.resolve(sink.start?.());
  }

  get locked(): boolean {
    return this.#locked;
  }

  close(): Promise<unknown> {
    return (this.#work = this.#work.then(() => this.#sink.close?.()));
  }

  async abort(reason?: unknown): Promise<void> {
    (this.#work = Promise.reject(reason)).catch(() => {});
    await this.#sink.abort?.(reason);
  }

  getWriter(): Writer {
    if (this.#locked) throw new TypeError("Invalid state: WritableStream is locked");
    this.#locked = true;
    const work = (): Promise<unknown> => this.#work;
    return {
      get ready(): Promise<unknown> {
        return work();
      },
      write: (chunk) => (this.#work = this.#work.then(() => this.#sink.write?.(chunk))),
      close: () => this.close(),
      abort: (reason) => this.abort(reason),
      releaseLock: () => void (this.#locked = false),
    };
  }
}

type Output = Controller & { terminate(): void };

interface Transformer {
  start?(output: Output): unknown;
  transform?(chunk: unknown, output: Output): unknown;
  flush?(output: Output): unknown;
}

export class TransformStream {
  readable: ReadableStream;
  writable: WritableStream;

  constructor(transformer: Transformer = {}) {
    let output!: Output;
    let demand = Promise.withResolvers<void>();
    const cancel = (reason: unknown): Promise<void> => {
      demand.resolve();
      return this.writable.abort(reason);
    };
    const start = (controller: Controller): unknown => (output = Object.assign(controller, { terminate: controller.close }));
    this.readable = new ReadableStream({ start, pull: () => demand.resolve(), cancel });
    const guarded = (step: () => unknown): Promise<unknown> =>
      Promise.try(step).catch((error: unknown) => {
        output.error(error);
        throw error;
      });
    const write = async (chunk: unknown): Promise<void> => {
      if (output.desiredSize < 0) await (demand = Promise.withResolvers()).promise;
      await guarded(() => (transformer.transform ? transformer.transform(chunk, output) : output.enqueue(chunk)));
    };
    const close = (): Promise<void> => guarded(() => transformer.flush?.(output)).then(output.close);
    this.writable = new WritableStream({ start: () => transformer.start?.(output), write, close, abort: output.error });
  }
}

export class TextDecoderStream extends TransformStream {
  constructor(...args: ConstructorParameters<typeof TextDecoder>) {
    const decoder = new TextDecoder(...args);
    const pass = (text: string, output: Output): unknown => text && output.enqueue(text);
    super({ transform: (chunk, output) => pass(decoder.decode(chunk as Uint8Array, { stream: true }), output), flush: (output) => pass(decoder.decode(), output) });
  }
}

export class TextEncoderStream extends TransformStream {
  constructor() {
    super({ transform: (chunk, output) => output.enqueue(new TextEncoder().encode(String(chunk))) });
  }
}

webInterface(WritableStream, TransformStream, TextDecoderStream, TextEncoderStream);
