// A thread beside the plugin's, which therefore works while the plugin hangs. It takes Go's messages, watches the
// memory, tells where the plugin is, and ends everything if Go dies. Like main.ts, it can have no imports.
import type { Process } from "./node-api.ts";

declare const process: Process;

const watchMilliseconds = 20;
const { parentPort, workerData } = process.getBuiltinModule("worker_threads");
const { writeSync, rmSync } = process.getBuiltinModule("fs");
const { setInterval, clearInterval } = process.getBuiltinModule("timers");

export function run({ marker, maxMemory }: { marker: string; maxMemory: number }): void {
  const tell = (message: string): void => void writeSync(2, `${marker}${message}\n`);
  const watch = setInterval(() => {
    if (process.memoryUsage.rss() <= maxMemory) return;
    clearInterval(watch);
    tell("out-of-memory");
  }, watchMilliseconds);

  readLines((line) => {
    const body = line.slice(line.indexOf(" ") + 1);
    if (line.startsWith("answer ")) answer(body);
    else if (line.startsWith("start ")) parentPort.postMessage(body);
    else trace((stack) => tell(`trace ${JSON.stringify(stack)}`));
  });
}

function readLines(receive: (line: string) => void): void {
  const input = new (process.getBuiltinModule("net").Socket)({ fd: 0, readable: true, writable: false });
  let unfinished = "";
  input.setEncoding("utf8");
  input.on("data", (chunk) => {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) receive(line);
  });
  input.on("close", () => {
    rmSync(workerData.script, { force: true });
    // Process 0 is the group that Go made for us.
    process.kill(0, "SIGKILL");
  });
}

function answer(body: string): void {
  workerData.answers.postMessage(body);
  Atomics.store(workerData.answered, 0, 1);
  Atomics.notify(workerData.answered, 0);
}

/** The inspector interrupts the main thread and evaluates on top of whatever it is running. */
function trace(done: (stack: string) => void): void {
  const session = new (process.getBuiltinModule("inspector").Session)();
  session.connectToMainThread();
  // Go is waiting for the frames, and could not map them meanwhile.
  const expression = "((prepare) => { Error.prepareStackTrace = undefined; try { return new Error().stack } finally { Error.prepareStackTrace = prepare } })(Error.prepareStackTrace)";
  session.post("Runtime.evaluate", { expression }, (_, evaluated) => done(evaluated?.result.value ?? ""));
}
