// The first script that Node runs. It gives the host script what the embedded engine gives it: one synchronous
// call into Go, and the code of modules. It has no imports, because nothing could follow them yet.
import type { Process } from "./node-api.ts";

declare const process: Process;
declare function __openclawStart(message: string): Promise<void>;

// Taken before any plugin runs, since some replace them.
const { writeSync } = process.getBuiltinModule("fs");
const { Buffer } = process.getBuiltinModule("buffer");
const { runInThisContext, constants } = process.getBuiltinModule("vm");
const { Worker, MessageChannel, receiveMessageOnPort } = process.getBuiltinModule("worker_threads");
const { parse, stringify } = JSON;

export function run({ marker, supervisor: code }: { marker: string; supervisor: string }): void {
  const { port1: answers, port2 } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { answers: port2, answered, script: process.argv[1] };
  const supervisor = new Worker(code, { eval: true, execArgv: [], workerData, transferList: [port2] });

  function callGo(operation: string, request: string): string {
    write(`${marker}${operation} ${request}\n`);
    // The wake-up for the last answer may come only now, if that answer was there before we began to wait.
    while (Atomics.load(answered, 0) === 0) Atomics.wait(answered, 0, 0);
    Atomics.store(answered, 0, 0);
    return receiveMessageOnPort(answers)?.message ?? "";
  }
  // As text, since our loader would take the import for its own.
  const importNatively = new Function("url", "return import(url)");
  Object.defineProperties(globalThis, { __openclawCall: { value: callGo }, __openclawModule: { value: compile }, __openclawImport: { value: importNatively } });
  (compile("openclaw:host/boot.ts") as () => void)();

  // While operations run, only their own work keeps Node alive, so that it shows when they wait for nothing.
  let running = 0;
  supervisor.on("message", (message) => {
    if (running++ === 0) supervisor.unref();
    void __openclawStart(message).finally(() => --running === 0 && supervisor.ref());
  });
  process.on("beforeExit", () => {
    write(`${marker}idle\n`);
    supervisor.ref();
  });
}

function write(line: string): void {
  const bytes = Buffer.from(line);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(2, bytes, written);
    } catch (error) {
      // Any process that shares the pipe can make it non-blocking.
      if ((error as { code?: string }).code !== "EAGAIN") throw error;
    }
  }
}

function compile(filename: string): unknown {
  const code = ask("module.code", filename);
  try {
    return runInThisContext(code, { filename, importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER });
  } catch (error) {
    // V8 starts the stack of a syntax error with its line, the code and a mark under the place.
    const [, line, indent = ""] = /:(\d+)\n.*\n(\s*)/.exec(String((error as Error).stack)) ?? [];
    return ask("module.refused", { text: String(error), stack: `    at ${filename}:${line}:${indent.length + 1}` });
  }
}

function ask(operation: string, request: unknown): string {
  const { value, error } = parse(__openclawCall(operation, stringify(request))) as { value: string; error?: { message: string; fields?: object } };
  if (error) throw Object.assign(new Error(error.message), error.fields);
  return value;
}
