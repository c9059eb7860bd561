// Runs at every start, so it only says where each global comes from.
import { performance } from "../builtins/perf_hooks.ts";
import { defineLazily } from "../lazy.ts";
import { builtinModule } from "./builtins.ts";
import { AsyncDisposableStack, DisposableStack, SuppressedError } from "./disposable.ts";
import { queueMicrotask } from "./event-loop.ts";
import { fromAsync } from "./from-async.ts";
import { navigator } from "./navigator.ts";
import { fetch, WebSocket } from "./net/web.ts";
import { membersOf, shapeOf } from "./shape.ts";
import { accessStack, captureStackTrace, prepareStackTrace } from "./stack-trace.ts";
import * as timers from "./timers.ts";

// WebAssembly stays undefined: packages try it while they load, and fall back to JavaScript when it is absent.
const lacking = [
  "BroadcastChannel", "ByteLengthQueuingStrategy", "CloseEvent", "CompressionStream", "CountQueuingStrategy", "Crypto", "CryptoKey",
  "DecompressionStream", "MessageChannel", "MessageEvent", "MessagePort", "Navigator", "Performance", "PerformanceEntry",
  "PerformanceMark", "PerformanceMeasure", "PerformanceObserver", "PerformanceObserverEntryList", "PerformanceResourceTiming",
  "ReadableByteStreamController", "ReadableStreamBYOBReader", "ReadableStreamBYOBRequest",
  "ReadableStreamDefaultController", "ReadableStreamDefaultReader", "SubtleCrypto",
  "TransformStreamDefaultController", "URLPattern",
  "WritableStreamDefaultController", "WritableStreamDefaultWriter",
];

export function installGlobals(): void {
  const makers: Record<string, () => unknown> = {
    global: () => globalThis,
    process: () => builtinModule("process"),
    console: () => builtinModule("console"),
    performance: () => performance,
    navigator: () => navigator,
    queueMicrotask: () => queueMicrotask,
    setTimeout: () => timers.setTimeout,
    setInterval: () => timers.setInterval,
    setImmediate: () => timers.setImmediate,
    clearTimeout: () => timers.clearTimeout,
    clearInterval: () => timers.clearInterval,
    clearImmediate: () => timers.clearImmediate,
    fetch: () => fetch,
    WebSocket: () => WebSocket,
    DisposableStack: () => DisposableStack,
    AsyncDisposableStack: () => AsyncDisposableStack,
    SuppressedError: () => SuppressedError,
  };
  let placeholders: typeof makers | undefined;
  for (const name of lacking) makers[name] = (): unknown => (placeholders ??= membersOf(shapeOf("globalThis"), ""))[name]();
  defineLazily(globalThis, makers);
  fillLanguageGaps();
}

function fillLanguageGaps(): void {
  // These are the symbols that esbuild's code for `using` falls back to.
  for (const name of ["dispose", "asyncDispose"]) Object.defineProperty(Symbol, name, { value: Symbol.for(`Symbol.${name}`) });
  defineLazily(Array, { fromAsync: () => fromAsync });
  defineLazily(Error, { captureStackTrace: () => captureStackTrace, prepareStackTrace: () => prepareStackTrace });
  Object.assign(Error, { stackTraceLimit: 10 });
  Object.defineProperty(globalThis, "__openclawStack", { value: (error: object, frames: string, ...written: unknown[]): unknown => accessStack(error, frames, ...written) });
}
