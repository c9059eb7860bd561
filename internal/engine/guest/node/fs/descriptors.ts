// The synchronous functions that open a file or act on an open one.
import { call } from "../../bridge.ts";
import { Buffer } from "../../builtins/buffer.ts";
import { codedError } from "../errors.ts";
import { shapeOf } from "../shape.ts";
import { unsupported } from "../unsupported.ts";
import { bytesOf, changed, type Content, contentOf, isUTF8, optionsOf, type OptionsLike, type PathLike, pathOf, perform, permissionsOf } from "./native.ts";
import { Stats } from "./stats.ts";

type Position = number | bigint | null;

interface Range {
  offset?: number;
  length?: number;
  position?: Position;
}

/** New files get the usual umask, which cannot be read without setting it. */
export const umask = 0o022;

function openingOf(flags: string | number): Record<string, boolean> {
  if (typeof flags === "number") {
    const constants = shapeOf("fs").values?.constants as Record<string, number>;
    const has = (name: string): boolean => (flags & constants[`O_${name}`]) !== 0;
    return {
      read: !has("WRONLY"), write: has("WRONLY") || has("RDWR"), append: has("APPEND"), create: has("CREAT"),
      exclusive: has("EXCL"), truncate: has("TRUNC"), noFollow: has("NOFOLLOW"), directory: has("DIRECTORY"),
    };
  }
  if (!/^(rs?|sr|wx?|xw|a[xs]?|[xs]a)\+?$/.test(flags)) throw codedError("ERR_INVALID_ARG_VALUE", `The argument 'flags' is invalid. Received '${flags}'`);
  const [r, w, a, x, plus] = ["r", "w", "a", "x", "+"].map((letter) => flags.includes(letter));
  return { read: r || plus, write: !r || plus, append: a, create: !r, exclusive: x, truncate: w };
}

export function openSync(path: PathLike, flags?: string | number | null, mode?: string | number | null): number {
  const opening = openingOf(flags ?? "r");
  const permissions = permissionsOf(mode ?? 0o666) & ~umask;
  const writes = (opening.write || opening.create) && pathOf(path) !== "/dev/null";
  return perform("open", "open", { path: writes ? changed("write", path) : pathOf(path), opening: { ...opening, permissions } });
}

export function closeSync(fd: number): void {
  perform("close", "close", { fd });
}

/** Acts on a descriptor, or on a file that is open for just that long. */
export function withFile<Result>(file: PathLike | number, flags: string | number, mode: string | number | undefined, act: (fd: number) => Result): Result {
  const given = typeof file === "number" ? file : (Object(file) as { fd?: number }).fd;
  if (given !== undefined) return act(given);
  const fd = openSync(file as PathLike, flags, mode);
  try {
    return act(fd);
  } finally {
    closeSync(fd);
  }
}

function read(operation: string, fd: number, request: object): Content {
  if (fd === 0) throw unsupported("standard input");
  return perform(operation, "read", { fd, ...request });
}

function write(fd: number, content: Content, position?: Position): number {
  if (fd === 1 || fd === 2) return call("print", content.text ?? Buffer.from(content.bytes ?? "", "base64").toString());
  return perform("write", "write", { fd, ...content, position: position == null ? null : Number(position) });
}

function partOf(buffer: ArrayBufferView, offset?: number | Range | null, length?: number, position?: Position): [Uint8Array, Position | undefined] {
  const range = typeof offset === "object" && offset !== null ? offset : { offset: offset ?? 0, length, position };
  const start = range.offset ?? 0;
  const end = start + (range.length ?? buffer.byteLength - start);
  if (start < 0 || end < start || end > buffer.byteLength) throw codedError("ERR_OUT_OF_RANGE", 'The value of "length" is out of range.', RangeError);
  return [bytesOf(buffer).subarray(start, end), range.position];
}

export function readSync(fd: number, ...args: Parameters<typeof partOf>): number {
  const [part, position] = partOf(...args);
  return part.setFromBase64(read("read", fd, { length: part.length, position: position == null ? null : Number(position) }).bytes ?? "").written;
}

export function writeSync(fd: number, ...args: Parameters<typeof partOf> | [text: string, position?: Position, encoding?: string]): number {
  if (typeof args[0] === "string") return write(fd, contentOf(args[0], args[2] as string), args[1] as Position);
  const [part, position] = partOf(...(args as Parameters<typeof partOf>));
  return write(fd, contentOf(part), position);
}

export function writevSync(fd: number, buffers: ArrayBufferView[], position?: Position): number {
  return write(fd, contentOf(Buffer.concat(buffers.map(bytesOf))), position);
}

export function readFileSync(file: PathLike | number, options?: OptionsLike): string | Uint8Array {
  const { encoding, flag = "r" } = optionsOf(options);
  const { text, bytes = "" } = withFile(file, flag, undefined, (fd) => read("readRest", fd, { asText: isUTF8(encoding) }));
  return text ?? (encoding ? Buffer.from(bytes, "base64").toString(encoding) : Buffer.from(bytes, "base64"));
}

export function writeFileSync(file: PathLike | number, data: unknown, options?: OptionsLike): void {
  const { encoding, flag = "w", mode } = optionsOf(options);
  const content = contentOf(data, encoding);
  withFile(file, flag, mode, (fd) => write(fd, content));
}

export function appendFileSync(file: PathLike | number, data: unknown, options?: OptionsLike): void {
  writeFileSync(file, data, { ...optionsOf(options), flag: optionsOf(options).flag ?? "a" });
}

export function fstatSync(fd: number, options?: OptionsLike): Stats {
  // The standard streams are pipes to us.
  return new Stats(fd >= 0 && fd <= 2 ? { mode: 0o010600, size: 0 } : perform("fstat", "fstat", { fd }), optionsOf(options).bigint);
}

export function ftruncateSync(fd: number, length = 0): void {
  perform("ftruncate", "ftruncate", { fd, length });
}

export function truncateSync(path: PathLike, length?: number): void {
  withFile(path, "r+", undefined, (fd) => ftruncateSync(fd, length));
}

export function fsyncSync(fd: number): void {
  perform("fstat", "fsync", { fd });
}

export function fdatasyncSync(fd: number): void {
  perform("fstat", "fdatasync", { fd });
}
