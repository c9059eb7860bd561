import * as timers from "../../node/timers.ts";
import { abortError } from "../../node/errors.ts";
import type { AbortSignal } from "../../web/dom/abort.ts";

interface Options {
  ref?: boolean;
  signal?: AbortSignal;
}

function waitFor<Value>(start: (done: () => void) => Disposable & { unref(): unknown }, value: Value, { ref = true, signal }: Options = {}): Promise<Value> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(abortError(signal));
    const abort = (): void => {
      timer[Symbol.dispose]();
      reject(abortError(signal ?? {}));
    };
    const timer = start(() => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    });
    if (!ref) timer.unref();
    signal?.addEventListener("abort", abort);
  });
}

export function setTimeout(delay?: number, value?: unknown, options?: Options): Promise<unknown> {
  return waitFor((done) => timers.setTimeout(done, delay), value, options);
}

export function setImmediate(value?: unknown, options?: Options): Promise<unknown> {
  return waitFor(timers.setImmediate, value, options);
}

export async function* setInterval(delay?: number, value?: unknown, options?: Options): AsyncGenerator<unknown> {
  for (;;) yield setTimeout(delay, value, options);
}

export const scheduler = {
  wait: (delay: number, options?: Options): Promise<unknown> => setTimeout(delay, undefined, options),
  yield: (): Promise<unknown> => setImmediate(),
};
