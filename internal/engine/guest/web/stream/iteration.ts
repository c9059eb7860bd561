// Between readable streams and iterables.
import { codedError, invalidType } from "../../node/errors.ts";
import { Buffer } from "../bytes/buffer.ts";
import { ReadableStream } from "../fetch/readable-stream.ts";
import { finished } from "./pipeline.ts";
import { Readable } from "./readable.ts";
import type { Options } from "./stream.ts";

export async function* iterate(stream: Readable): AsyncGenerator<unknown> {
  let wake = (): void => {};
  let ending: { error: unknown } | undefined;
  stream.on("readable", () => wake());
  finished(stream, { writable: false }, (error) => {
    ending = { error };
    wake();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (!ending) await new Promise<void>((resolve) => (wake = resolve));
      else if (ending.error) throw ending.error;
      else return;
    }
  } finally {
    if (!ending) stream.destroy();
  }
}

export function from(source: unknown, options?: Options): Readable {
  const iterable = (typeof source === "string" || Buffer.isBuffer(source) ? [source] : source) as AsyncIterable<unknown>;
  if (!(Symbol.asyncIterator in Object(iterable)) && !(Symbol.iterator in Object(iterable))) throw invalidType("iterable", "an instance of Iterable", source);
  const items = (async function* (): AsyncGenerator<unknown, void> {
    yield* iterable;
  })();
  const stream = new Readable({
    objectMode: true,
    highWaterMark: 1,
    ...options,
    read(): void {
      const pushed = items.next().then(({ value, done }) => {
        if (value === null) throw codedError("ERR_STREAM_NULL_VALUES", "May not write null values to stream");
        stream.push(done ? null : value);
      });
      pushed.catch((error) => stream.destroy(error));
    },
    destroy(error: unknown, done: (error: unknown) => void): void {
      items.return().then(() => done(error), done);
    },
  });
  return stream;
}

export function fromWeb(source: unknown, options?: Options): Readable {
  if (!(source instanceof ReadableStream)) throw invalidType("readableStream", "an instance of ReadableStream", source);
  const reader = source.getReader();
  const stream = new Readable({
    ...options,
    read(): void {
      reader.read().then(({ value, done }) => stream.push(done ? null : value), (error) => stream.destroy(error));
    },
    destroy(error: unknown, done: (error: unknown) => void): void {
      reader.cancel(error).then(() => done(error), () => done(error));
    },
  });
  return stream;
}
