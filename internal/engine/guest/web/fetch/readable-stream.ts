import { refuseOptions } from "../../node/arguments.ts";
import { codedError } from "../../node/errors.ts";
import { lackingFunction } from "../../node/lacking.ts";
import { webInterface } from "../classes.ts";
import type { WritableStream } from "./transform-stream.ts";

export interface Controller {
  readonly desiredSize: number;
  enqueue(chunk: unknown): void;
  close(): void;
  error(reason: unknown): void;
}

interface Source {
  start?(controller: Controller): unknown;
  pull?(controller: Controller): unknown;
  cancel?(reason: unknown): unknown;
}

type Read = { value: unknown; done: boolean };

const disturbed = new WeakSet<object>();

function invalidState(message: string): Error {
  return codedError("ERR_INVALID_STATE", `Invalid state: ${message}`);
}

/** Enough for the bodies of requests and responses. */
export class ReadableStream {
  #source: Source;
  #controller: Controller;
  #queue: unknown[] = [];
  #readers: PromiseWithResolvers<Read>[] = [];
  #ending?: { error?: unknown };
  #locked = false;
  /** Set while `start` or `pull` is at work, and says whether to pull again after it. */
  #busy?: { again: boolean };

  constructor(source: Source = {}, strategy: { highWaterMark?: number } = {}) {
    refuseOptions("ReadableStream", source, ["type"]);
    refuseOptions("ReadableStream", strategy, ["size"]);
    const room = (): number => (this.#ending ? 0 : (strategy.highWaterMark ?? 1) - this.#queue.length);
    const change = (act: () => void): void => {
      if (this.#ending) throw invalidState("Controller is already closed");
      act();
      this.#advance();
    };
    this.#source = source;
    this.#controller = {
      get desiredSize(): number {
        return room();
      },
      enqueue: (chunk) => change(() => this.#queue.push(chunk)),
      close: () => change(() => (this.#ending = {})),
      error: (error) => this.#end({ error }),
    };
    this.#busy = { again: true };
    this.#awaitSource(source.start?.(this.#controller));
  }

  #awaitSource(work: unknown): void {
    const done = (): void => {
      const again = this.#busy?.again;
      this.#busy = undefined;
      if (again) this.#advance();
    };
    Promise.resolve(work).then(done, this.#controller.error);
  }

  #end(ending: { error?: unknown }): void {
    [this.#queue, this.#ending] = [[], ending];
    this.#advance();
  }

  #advance(): void {
    const ending = this.#ending;
    for (const { resolve, reject } of this.#readers.splice(0, ending ? Infinity : this.#queue.length)) {
      if (ending && "error" in ending) reject(ending.error);
      else resolve({ done: this.#queue.length === 0, value: this.#queue.shift() });
    }
    if (ending || (this.#readers.length === 0 && this.#controller.desiredSize <= 0)) return;
    if (this.#busy) this.#busy.again = true;
    else {
      this.#busy = { again: false };
      this.#awaitSource(Promise.try(() => this.#source.pull?.(this.#controller)));
    }
  }

  async #cancel(reason: unknown): Promise<void> {
    if (this.#ending && "error" in this.#ending) throw this.#ending.error;
    disturbed.add(this);
    const open = !this.#ending || this.#queue.length > 0;
    this.#end({});
    if (open) await this.#source.cancel?.(reason);
  }

  get locked(): boolean {
    return this.#locked;
  }

  cancel(reason?: unknown): Promise<void> {
    return this.#locked ? Promise.reject(invalidState("ReadableStream is locked")) : this.#cancel(reason);
  }

  getReader(options?: object): { read(): Promise<Read>; cancel(reason?: unknown): Promise<void>; releaseLock(): void } {
    refuseOptions("ReadableStream.getReader", options, ["mode"]);
    if (this.#locked) throw invalidState("ReadableStream is locked");
    this.#locked = true;
    const read = (): Promise<Read> => {
      const reader = Promise.withResolvers<Read>();
      disturbed.add(this);
      this.#readers.push(reader);
      this.#advance();
      return reader.promise;
    };
    const reader = { read, cancel: (reason?: unknown) => this.#cancel(reason), releaseLock: (): void => void (this.#locked = false) };
    return Object.defineProperty(reader, "closed", { get: lackingFunction("the closed promise of a ReadableStream's reader") });
  }

  static from(items: Iterable<unknown> | AsyncIterable<unknown>): ReadableStream {
    const iterator = Symbol.asyncIterator in Object(items) ? (items as AsyncIterable<unknown>)[Symbol.asyncIterator]() : (items as Iterable<unknown>)[Symbol.iterator]();
    async function pull(controller: Controller): Promise<void> {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(await value);
    }
    return new ReadableStream({ pull, cancel: () => iterator.return?.() }, { highWaterMark: 0 });
  }

  tee(): ReadableStream[] {
    const reader = this.getReader();
    const open = new Set<Controller>();
    async function pull(): Promise<void> {
      const { done, value } = await reader.read();
      for (const controller of open) {
        if (done) controller.close();
        else controller.enqueue(value);
      }
      if (done) open.clear();
    }
    const branch = (): ReadableStream => {
      let own: Controller;
      const cancel = (reason: unknown): unknown => open.delete(own) && open.size === 0 && reader.cancel(reason);
      return new ReadableStream({ start: (controller) => open.add((own = controller)), pull, cancel });
    };
    return [branch(), branch()];
  }

  async pipeTo(destination: WritableStream, options?: { preventClose?: boolean }): Promise<void> {
    refuseOptions("ReadableStream.pipeTo", options, ["preventAbort", "preventCancel", "signal"]);
    const writer = destination.getWriter();
    try {
      for await (const chunk of this) await writer.write(chunk);
      if (!options?.preventClose) await writer.close();
    } catch (error) {
      await writer.abort(error);
      throw error;
    } finally {
      writer.releaseLock();
    }
  }

  pipeThrough({ readable, writable }: { readable: ReadableStream; writable: WritableStream }, options?: object): ReadableStream {
    refuseOptions("ReadableStream.pipeThrough", options, ["preventAbort", "preventCancel", "signal"]);
    this.pipeTo(writable, options).catch(() => {});
    return readable;
  }

  [Symbol.asyncIterator](): AsyncGenerator<unknown> {
    return this.values();
  }

  async *values({ preventCancel = false } = {}): AsyncGenerator<unknown> {
    const reader = this.getReader();
    try {
      for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
    } finally {
      reader.releaseLock();
      if (!preventCancel) await reader.cancel();
    }
  }
}

/** Whether anything has read from a stream or cancelled it. */
export const isDisturbed = (stream: ReadableStream): boolean => disturbed.has(stream);

webInterface(ReadableStream);
