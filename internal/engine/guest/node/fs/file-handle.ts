import { completed } from "../shape.ts";
import { deferred, type Operation } from "./async.ts";
import { read, write, writev } from "./callbacks.ts";
import { ReadStream, WriteStream } from "./streams.ts";
import * as sync from "./sync.ts";

export class FileHandle {
  fd: number;

  constructor(fd: number) {
    this.fd = fd;
  }

  close(): Promise<void> {
    const { fd } = this;
    this.fd = -1;
    return deferred(() => (fd < 0 ? undefined : sync.closeSync(fd)));
  }

  createReadStream(options?: object): unknown {
    return Reflect.construct(ReadStream, [undefined, { ...options, fd: this }]);
  }

  createWriteStream(options?: object): unknown {
    return Reflect.construct(WriteStream, [undefined, { ...options, fd: this }]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

function addMethod(name: string, perform: (fd: number, args: unknown[]) => unknown): void {
  function value(this: FileHandle, ...args: unknown[]): unknown {
    return perform(this.fd, args);
  }
  Object.defineProperty(FileHandle.prototype, name, { value, writable: true, configurable: true });
}

const operations = {
  appendFile: "appendFileSync", readFile: "readFileSync", writeFile: "writeFileSync", chmod: "fchmodSync", chown: "fchownSync",
  utimes: "futimesSync", stat: "fstatSync", truncate: "ftruncateSync", sync: "fsyncSync", datasync: "fdatasyncSync",
} as const;
for (const [name, operation] of Object.entries(operations)) {
  addMethod(name, (fd, args) => deferred(() => Reflect.apply(sync[operation], undefined, [fd, ...args])));
}
for (const [name, withCallback] of Object.entries({ read, write, writev })) {
  addMethod(name, (fd, args) => Reflect.apply(Reflect.get(withCallback, Symbol.for("nodejs.util.promisify.custom")) as Operation, undefined, [fd, ...args]));
}
completed(FileHandle.prototype, { functions: "readLines readableWebStream readv" }, "node:fs/promises.FileHandle");
