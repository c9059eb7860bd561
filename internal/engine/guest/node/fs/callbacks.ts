// The callback forms that do not follow the general rule.
import { Buffer } from "../../builtins/buffer.ts";
import { setImmediate } from "../timers.ts";
import { answerLater, deferred, type Operation, withCallback } from "./async.ts";
import { closeSync, readSync, writeSync, writevSync } from "./descriptors.ts";
import { existsSync, nativeRealpath, realpathSync } from "./lookups.ts";
import type { PathLike } from "./native.ts";

const promisified = Symbol.for("nodejs.util.promisify.custom");

interface Transfer {
  count: number;
  data: unknown;
}

function readInto(fd: number, ...args: unknown[]): Transfer {
  const given = ArrayBuffer.isView(args[0]) ? args : [(args[0] as { buffer?: unknown } | undefined)?.buffer ?? Buffer.alloc(16384), args[0]];
  return transfer(readSync, fd, given);
}

function transfer(operation: Operation, fd: number, args: unknown[]): Transfer {
  return { count: Reflect.apply(operation, undefined, [fd, ...args]) as number, data: args[0] };
}

/** These give the callback two results, which promisify gives by name. */
function withTwoResults(perform: (fd: number, args: unknown[]) => Transfer, countName: string, dataName: string): object {
  const named = ({ count, data }: Transfer): object => ({ [countName]: count, [dataName]: data });
  return Object.assign((fd: number, ...args: unknown[]) => answerLater(() => Object.values(perform(fd, args.slice(0, -1))), args.at(-1)), {
    [promisified]: (fd: number, ...args: unknown[]) => deferred(() => named(perform(fd, args))),
  });
}

export const read = withTwoResults((fd, args) => readInto(fd, ...args), "bytesRead", "buffer");
export const write = withTwoResults((fd, args) => transfer(writeSync, fd, args), "bytesWritten", "buffer");
export const writev = withTwoResults((fd, args) => transfer(writevSync, fd, args), "bytesWritten", "buffers");

export const realpath = Object.assign(withCallback(realpathSync), { native: withCallback(nativeRealpath) });

export const exists = Object.assign((path: PathLike, callback: () => void): void => void setImmediate(callback, existsSync(path)), {
  [promisified]: (path: PathLike) => deferred(() => existsSync(path)),
});

export function close(fd: number, callback = (): void => {}): void {
  withCallback(closeSync)(fd, callback);
}
