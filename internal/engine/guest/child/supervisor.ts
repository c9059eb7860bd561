// A thread beside the plugin's, which therefore works while the plugin hangs. It takes Go's messages, watches the
// memory, tells where the plugin is and what it has run, passes on a debugger's messages, and ends everything if Go dies.
// Like main.ts, it can have no imports.
import type { InspectorSession, Process, Socket } from "./node-api.ts";

declare const process: Process;
declare const WebSocket: new (url: string) => Socket;

interface Settings {
  marker: string;
  maxMemory: number;
  covers: boolean;
  inspectorURL?: string;
}

interface Command {
  id?: number;
  method: string;
  params?: { patterns?: string[] };
}

const watchMilliseconds = 20;
const { parentPort, workerData } = process.getBuiltinModule("worker_threads");
const { writeSync, writeFileSync, rmSync } = process.getBuiltinModule("fs");
const { setInterval, clearInterval } = process.getBuiltinModule("timers");

export function run({ marker, maxMemory, covers, inspectorURL }: Settings): void {
  const tell = (message: string): void => void writeSync(2, `${marker}${message}\n`);
  const watch = setInterval(() => {
    if (process.memoryUsage.rss() <= maxMemory) return;
    clearInterval(watch);
    tell("out-of-memory");
  }, watchMilliseconds);

  const profiler = covers ? connect() : undefined;
  const ready = Promise.all([profiler && startCoverage(profiler), inspectorURL && relay(inspectorURL)]);
  readLines((line) => {
    const body = line.slice(line.indexOf(" ") + 1);
    if (line.startsWith("answer ")) answer(body);
    else if (line.startsWith("start ")) void ready.then(() => parentPort.postMessage(body));
    else if (line.startsWith("cover ") && profiler) endWithCoverage(profiler, JSON.parse(body) as string);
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
  input.on("close", end);
}

function end(): void {
  rmSync(workerData.script, { force: true });
  // Process 0 is the group that Go made for us.
  process.kill(0, "SIGKILL");
}

function connect(): InspectorSession {
  const session = new (process.getBuiltinModule("inspector").Session)();
  session.connectToMainThread();
  return session;
}

function startCoverage(profiler: InspectorSession): Promise<unknown> {
  profiler.post("Profiler.enable");
  return new Promise((resolve) => profiler.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true }, resolve));
}

function endWithCoverage(profiler: InspectorSession, file: string): void {
  profiler.post<{ result: { url: string }[] }>("Profiler.takePreciseCoverage", {}, (_, taken) => {
    if (taken) writeFileSync(file, JSON.stringify(taken.result.filter(({ url }) => !/^(node|openclaw):/.test(url))));
    end();
  });
}

/** Connects the plugin's thread to Go's inspector. It resolves when the plugin may run, with the breakpoints in place. */
function relay(url: string): Promise<unknown> {
  const ours = "^openclaw:";
  const socket = new WebSocket(url);
  const send = (message: object): void => socket.send(JSON.stringify(message));
  const attach = (): InspectorSession => connect().on("inspectorNotification", send);
  let session = attach();
  return new Promise((resolve) => {
    socket.addEventListener("close", () => resolve(session.disconnect()));
    socket.addEventListener("message", ({ data }) => {
      const { id, method, params = {} } = JSON.parse(data) as Command;
      // Commands are carried out in order, so any reply shows that the earlier ones are.
      if (method === "run") return session.post("Runtime.getIsolateId", {}, resolve);
      if (method === "detach") {
        session.disconnect();
        session = attach();
        return;
      }
      // Stepping passes over our own code.
      if (method === "Debugger.setBlackboxPatterns") params.patterns?.push(ours);
      session.post(method, params, (error, result = {}) => send(error ? { id, error: { code: -32000, message: error.message } } : { id, result }));
      if (method === "Debugger.enable") session.post("Debugger.setBlackboxPatterns", { patterns: [ours] });
    });
  });
}

function answer(body: string): void {
  workerData.answers.postMessage(body);
  Atomics.store(workerData.answered, 0, 1);
  Atomics.notify(workerData.answered, 0);
}

/** The inspector interrupts the main thread and evaluates on top of whatever it is running. */
function trace(done: (stack: string) => void): void {
  // Go is waiting for the frames, and could not map them meanwhile.
  const expression = "((prepare) => { Error.prepareStackTrace = undefined; try { return new Error().stack } finally { Error.prepareStackTrace = prepare } })(Error.prepareStackTrace)";
  connect().post<{ result: { value?: string } }>("Runtime.evaluate", { expression }, (_, evaluated) => done(evaluated?.result.value ?? ""));
}
