import { checkFunction } from "../../node/arguments.ts";
import { abortError, codedError } from "../../node/errors.ts";
import { type Callback, nextTick } from "../ambient.ts";
import { listen } from "../awaiting-events.ts";
import type { AbortSignal } from "../dom/abort.ts";
import { from } from "./iteration.ts";
import type { Readable } from "./readable.ts";
import { life, type Living } from "./stream.ts";
import type { Writable } from "./writable.ts";

export interface Watch {
  readable?: boolean;
  writable?: boolean;
  signal?: AbortSignal;
}

/** Calls back once a stream has ended, failed or been closed too early. Returns how to stop watching. */
export function finished(stream: Living, ...rest: [Callback] | [Watch | undefined, Callback]): () => void {
  const callback = rest.at(-1) as Callback;
  const { signal, ...sides } = (rest.length > 1 ? (rest[0] ?? {}) : {}) as Watch;
  checkFunction(callback, "callback");
  const [readable, writable] = ["read" in stream, "write" in stream];
  let reading = (sides.readable ?? readable) && !stream._readableState?.endEmitted;
  let writing = (sides.writable ?? writable) && !stream._writableState?.finished;
  const willClose = stream[life]?.autoDestroy && stream[life].emitClose && (sides.readable ?? readable) === readable && (sides.writable ?? writable) === writable;
  let settled = false;
  const settle = (error?: unknown): void => {
    if (!settled) [settled] = [true, error ? callback(error) : callback()];
  };
  const progress = (): unknown => reading || writing || willClose || settle();
  const closed = (): void => settle(stream.errored ?? ((reading || writing) && codedError("ERR_STREAM_PREMATURE_CLOSE", "Premature close", Error)));
  const removers = [
    listen(stream, "end", () => ((reading = false), progress())),
    listen(stream, "finish", () => ((writing = false), progress())),
    listen(stream, "error", settle),
    listen(stream, "close", closed),
  ];
  if (signal) removers.push(listen(signal, "abort", () => settle(abortError(signal))));
  nextTick(signal?.aborted ? (): void => settle(abortError(signal)) : stream.closed ? closed : progress);
  return () => removers.forEach((remove) => remove());
}

function isStream(value: unknown): value is Living {
  return typeof Reflect.get(Object(value) as object, "on") === "function";
}

export function connect(stages: unknown[], { signal, end }: { signal?: AbortSignal; end?: boolean }, callback: Callback): unknown {
  if (stages.length < 2) throw codedError("ERR_MISSING_ARGS", 'The "streams" argument must be specified');
  const streams: Living[] = [];
  let settled = false;
  const settle: Callback = (error, result) => {
    if (settled) return;
    settled = true;
    if (error) for (const stream of streams) stream.destroy?.(error);
    nextTick(() => callback(error, result));
  };
  if (signal?.aborted) nextTick(() => settle(abortError(signal)));
  signal?.addEventListener("abort", () => settle(abortError(signal)));
  let previous: Readable | undefined;
  for (const [index, stage] of stages.entries()) {
    const last = index === stages.length - 1;
    const made: unknown = typeof stage === "function" ? stage(...(previous ? [previous] : []), { signal }) : stage;
    if (last && made instanceof Promise) return made.then((result) => settle(undefined, result), settle);
    const stream = isStream(made) ? made : from(made);
    const piped = typeof stage !== "function" ? previous : undefined;
    const leftOpen = last && (end === false || Reflect.get(stream, "_isStdio"));
    streams.push(stream);
    piped?.pipe(stream as Writable, { end: !leftOpen });
    if (leftOpen) piped?.once("end", () => settle());
    if (last && !piped) (stream as Readable).resume();
    finished(stream, { readable: !last || !piped, writable: Boolean(piped) }, (error) => (error || last) && settle(error));
    previous = stream as Readable;
  }
  return previous;
}

export function pipeline(...args: unknown[]): unknown {
  const callback = args.pop() as Callback;
  checkFunction(callback, "callback");
  return connect(args.length === 1 && Array.isArray(args[0]) ? args[0] : args, {}, callback);
}
