import { abortError } from "../node/errors.ts";
import type { AbortSignal } from "./dom/abort.ts";
import type { EventTarget } from "./dom/events.ts";
import type { EventEmitter, EventName } from "./emitter.ts";

type Source = EventEmitter | EventTarget;

/** Adds a listener, and returns how to remove it. */
export function listen(source: Source, name: EventName, listener: (...args: unknown[]) => void): () => void {
  if ("on" in source) {
    source.on(name, listener);
    return () => source.removeListener(name, listener);
  }
  source.addEventListener(String(name), listener);
  return () => source.removeEventListener(String(name), listener);
}

function listenUntilFailure(source: Source, name: EventName, signal: AbortSignal | undefined, take: (args: unknown[]) => void, fail: (error: unknown) => void): () => void {
  if (signal?.aborted) throw abortError(signal);
  const removers = [listen(source, name, (...args) => take(args))];
  if (name !== "error" && "on" in source) removers.push(listen(source, "error", fail));
  if (signal) removers.push(listen(signal, "abort", () => fail(abortError(signal))));
  return () => removers.forEach((remove) => remove());
}

export function once(source: Source, name: EventName, options?: { signal?: AbortSignal }): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    const stop = listenUntilFailure(source, name, options?.signal, (args) => (stop(), resolve(args)), (error) => (stop(), reject(error)));
  });
}

export function on(source: Source, name: EventName, options?: { signal?: AbortSignal; close?: EventName[] }): AsyncIterableIterator<unknown[]> {
  const queue: unknown[][] = [];
  let changed = Promise.withResolvers<void>();
  let ending: { error?: unknown } | undefined;
  const wake = (): void => {
    changed.resolve();
    changed = Promise.withResolvers();
  };
  const end = (how: { error?: unknown }): void => {
    ending = how;
    removers.forEach((remove) => remove());
    wake();
  };
  const removers = [
    listenUntilFailure(source, name, options?.signal, (args) => (queue.push(args), wake()), (error) => end({ error })),
    ...(options?.close ?? []).map((closing) => listen(source, closing, () => end({}))),
  ];
  return {
    async next() {
      while (queue.length === 0 && !ending) await changed.promise;
      const value = queue.shift();
      if (value) return { value, done: false };
      const last = ending ?? {};
      ending = {};
      if ("error" in last) throw last.error;
      return { value, done: true };
    },
    async return() {
      end({});
      return { value: undefined, done: true };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
