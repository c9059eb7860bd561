import { call } from "../bridge.ts";
import { Buffer } from "../builtins/buffer.ts";
import { asEmitter } from "./emitter.ts";
import { nextTick } from "./event-loop.ts";
import { lackingFunction } from "./lacking.ts";

export interface Output {
  write(chunk: string | Uint8Array, ...rest: unknown[]): unknown;
}

function output(fd: number): Output {
  const write = (chunk: string | Uint8Array = "", ...rest: unknown[]): boolean => {
    call("print", typeof chunk === "string" ? chunk : Buffer.from(chunk).toString());
    const done = rest.at(-1);
    if (typeof done === "function") nextTick(done as () => void);
    return true;
  };
  return asEmitter({ fd, writable: true, _isStdio: true, write, end: write, cork(): void {}, uncork(): void {} });
}

export const stdout = output(1);
export const stderr = output(2);

function unchanged(this: object): object {
  return this;
}

/** Input that never arrives: the terminal is the command's, not the plugin's. */
export const stdin: object = asEmitter({
  fd: 0,
  readable: true,
  read: (): null => null,
  pipe: (destination: object): object => destination,
  ...Object.fromEntries(["pause", "resume", "setEncoding", "unpipe", "ref", "unref", "destroy"].map((name) => [name, unchanged])),
  [Symbol.asyncIterator]: lackingFunction("node:process.stdin"),
});
