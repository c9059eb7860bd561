// The little of Node's own API that the Node engine uses.

export interface Port {
  postMessage(value: unknown): void;
}

interface Worker {
  on(event: "message", listener: (text: string) => void): void;
  ref(): void;
  unref(): void;
}

export interface HookContext {
  parentURL?: string;
  conditions: Iterable<string>;
}

export interface InspectorSession {
  connectToMainThread(): void;
  disconnect(): void;
  on(event: "inspectorNotification", listener: (message: object) => void): InspectorSession;
  post<Answer = object>(method: string, parameters?: object, done?: (error: Error | null, answer?: Answer) => void): void;
}

export interface Socket {
  send(text: string): void;
  addEventListener(event: "message" | "close", listener: (event: { data: string }) => void): void;
}

type Hook = (name: string, context: HookContext, next: (name: string, context: HookContext) => object) => object;

interface Builtins {
  child_process: { ChildProcess: { prototype: { spawn(options: object): unknown } } };
  fs: { writeSync(descriptor: number, data: Uint8Array | string, offset?: number): number; writeFileSync(path: string, text: string): void; rmSync(path: string, options: object): void };
  buffer: { Buffer: { from(text: string): Uint8Array } };
  inspector: { Session: new () => InspectorSession };
  module: { createRequire(file: string): (file: string) => unknown; registerHooks(hooks: { resolve: Hook; load: Hook }): void };
  net: { Socket: new (options: object) => { setEncoding(name: string): void; on(event: string, listener: (chunk: string) => void): void } };
  stream: { Readable: { from(items: unknown[]): unknown } };
  timers: { setImmediate(run: () => void): void; setInterval(run: () => void, milliseconds: number): unknown; clearInterval(timer: unknown): void };
  url: { fileURLToPath(url: string): string; pathToFileURL(path: string): { href: string } };
  util: { types: { isModuleNamespaceObject(value: unknown): boolean } };
  vm: { runInThisContext(code: string, options: object): unknown; constants: { USE_MAIN_CONTEXT_DEFAULT_LOADER: symbol } };
  worker_threads: {
    Worker: new (code: string, options: object) => Worker;
    MessageChannel: new () => { port1: Port; port2: Port };
    receiveMessageOnPort(port: Port): { message: string } | undefined;
    parentPort: Port;
    workerData: { answers: Port; answered: Int32Array; script: string };
  };
}

interface Output {
  _handle?: { setBlocking(blocking: boolean): void };
}

export interface Process {
  argv: string[];
  execArgv: string[];
  execPath: string;
  stdout: Output;
  stderr: Output;
  memoryUsage: { rss(): number };
  getBuiltinModule<Name extends keyof Builtins>(name: Name): Builtins[Name];
  getBuiltinModule(name: string): unknown;
  kill(pid: number, signal: string): void;
  on(event: string, listener: (value: unknown) => void): void;
}
