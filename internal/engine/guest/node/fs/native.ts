// The arguments of fs functions on their way to Go, and its errors on their way back.
import { call } from "../../bridge.ts";
import { Buffer } from "../../builtins/buffer.ts";
import { fileURLToPath } from "../../builtins/url.ts";
import { warnAndRefuse } from "../../findings.ts";
import { noteWrite } from "../confinement.ts";
import { codedError, invalidType } from "../errors.ts";
import { path as paths } from "../path/native.ts";

export type PathLike = string | Uint8Array | { href: string; protocol: string };

export interface Options {
  encoding?: string | null;
  flag?: string | number;
  mode?: string | number;
  recursive?: boolean;
  force?: boolean;
  withFileTypes?: boolean;
  throwIfNoEntry?: boolean;
  bigint?: boolean;
}

/** Options, or just an encoding. */
export type OptionsLike = Options | string | null | undefined;

export interface Content {
  text?: string;
  bytes?: string;
}

interface Failure extends Error {
  code: string;
  errno?: number;
  finding?: string;
}

export interface Named {
  path?: string;
  dest?: string;
  [other: string]: unknown;
}

/** Performs `fs.<operation>`. An error names `syscall`, and the paths of `shown`. */
export function perform<Response = void>(operation: string, syscall: string, request: Named, shown = request): Response {
  try {
    return call(`fs.${operation}`, request);
  } catch (error) {
    const { code, errno, message, finding } = error as Failure;
    if (finding) throw Object.assign(warnAndRefuse({ code: finding, message }), { code });
    throw errno === undefined ? error : systemError({ code, errno, message }, syscall, shown);
  }
}

export function systemError({ code, errno, message }: Omit<Failure, "name">, syscall: string, { path, dest }: Named): Error {
  const where = (path === undefined ? "" : ` '${path}'`) + (dest === undefined ? "" : ` -> '${dest}'`);
  const error = new Error(`${code}: ${message}, ${syscall}${where}`);
  return Object.assign(error, { errno, code, syscall }, path !== undefined && { path }, dest !== undefined && { dest });
}

export function codeOf(error: unknown): string {
  return (error as Failure).code;
}

export function pathOf(value: unknown, name = "path"): string {
  const path = typeof value === "string" ? value : pathOfObject(value, name);
  if (path.includes("\0")) throw codedError("ERR_INVALID_ARG_VALUE", `The argument '${name}' must be a string, Uint8Array, or URL without null bytes`);
  return path;
}

function pathOfObject(value: unknown, name: string): string {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  const { href, protocol } = Object(value) as { href?: string; protocol?: string };
  if (href && protocol) return fileURLToPath(href);
  throw invalidType(name, "of type string or an instance of Buffer or URL", value);
}

/** The path of something that the plugin is about to change, which is reported. */
export function changed(action: string, value: unknown, name?: string): string {
  const path = pathOf(value, name);
  noteWrite(action, paths.resolve(path));
  return path;
}

export function optionsOf(options: OptionsLike): Options {
  return typeof options === "string" ? { encoding: options } : (options ?? {});
}

export function permissionsOf(mode: string | number): number {
  return typeof mode === "string" ? parseInt(mode, 8) : mode;
}

export function isUTF8(encoding: string | null | undefined): boolean {
  return /^utf-?8$/i.test(encoding ?? "");
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

export function contentOf(data: unknown, encoding?: string | null): Content {
  if (typeof data === "string") return !encoding || isUTF8(encoding) ? { text: data } : { bytes: Buffer.from(data, encoding).toBase64() };
  if (ArrayBuffer.isView(data)) return { bytes: bytesOf(data).toBase64() };
  throw invalidType("data", "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

/** A file's name in the encoding that the caller asked for. */
export function encodeName(name: string, options: OptionsLike): string | Uint8Array {
  const { encoding } = optionsOf(options);
  if (!encoding || isUTF8(encoding)) return name;
  return encoding === "buffer" ? Buffer.from(name) : Buffer.from(name).toString(encoding);
}
