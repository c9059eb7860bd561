import { createRequire, builtinModules, isBuiltin } from "node:module";
import { all, each, table } from "../../../web/testdata/probes/lib/table.mjs";

const require = createRequire(import.meta.url);
const modules = builtinModules.filter((name) => !name.startsWith("_"));
// Node adds these to the process of a script that it was started on.
const ofOneRun = ["mainModule", "noProcessWarnings", "_eval", "_print_eval"];
const kinds = (holder) => Object.keys(holder).filter((key) => !ofOneRun.includes(key)).sort().map((key) => `${key}:${typeof holder[key]}`).join(" ");
// Loading domain changes process and events, so it comes last.
const inOrder = [...modules.filter((name) => !["domain", "repl"].includes(name)), "domain", "repl"];
const globals = "AbortController AbortSignal Blob BroadcastChannel Buffer ByteLengthQueuingStrategy CloseEvent CompressionStream CountQueuingStrategy Crypto CryptoKey CustomEvent DOMException DecompressionStream DisposableStack AsyncDisposableStack Event EventTarget File FormData Headers Intl MessageChannel MessageEvent MessagePort Navigator Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming ReadableByteStreamController ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest ReadableStreamDefaultController ReadableStreamDefaultReader Request Response SubtleCrypto SuppressedError TextDecoder TextDecoderStream TextEncoder TextEncoderStream TransformStream TransformStreamDefaultController URL URLPattern URLSearchParams WebSocket WritableStream WritableStreamDefaultController WritableStreamDefaultWriter atob btoa clearImmediate clearInterval clearTimeout console crypto fetch global navigator performance process queueMicrotask setImmediate setInterval setTimeout structuredClone window document self";

export default table({
  ...Object.fromEntries(inOrder.map((name) => [name, () => kinds(require(name))])),
  globals: () => globals.split(" ").map((name) => `${name}:${typeof globalThis[name]}`),
  constants: () => [require("http").METHODS, require("http").STATUS_CODES[418], require("buffer").constants, require("zlib").constants.Z_MAX_CHUNK === Infinity, require("constants").R_OK, require("os").constants.signals.SIGKILL],
  same: () => [
    require("fs").promises === require("fs/promises"), require("path").posix.win32 === require("path/win32"), require("sys") === require("util"),
    require("process") === process, require("console") === console, require("timers").setTimeout === setTimeout, global === globalThis,
    require("module").Module === require("module"), process.getBuiltinModule("node:os") === require("os"), require("perf_hooks").performance === performance,
  ],
  isBuiltin: () => each(["fs", "node:fs", "test", "node:test", "fs/promises", "left-pad", "node:"], isBuiltin),
  createRequire: () => all(() => createRequire("relative.js"), () => typeof createRequire(new URL(import.meta.url))("../../../web/testdata/probes/lib/table.mjs").table, () => typeof createRequire(`${import.meta.dirname}/../`)("../../web/testdata/probes/lib/table.mjs").table),
  patchingACopy: () => {
    const os = require("os");
    const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(require("tty")));
    copy.isatty = 1;
    os.arch = () => "patched";
    return [typeof require("tty").isatty, copy.isatty, require("node:os").arch()];
  },
});
