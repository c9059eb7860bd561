// Each path that Node's modules get is first shown to Go, which may give another or refuse it.
import { call } from "../bridge.ts";
import { builtin, failCallback, type Member, process, replace } from "./replace.ts";

type Use = "look" | "read" | "write" | "unlink" | "mkdir";

/** What each function does with its leading arguments. */
const uses: [names: string, uses: (Use | null)[]][] = [
  ["access exists lstat readlink realpath stat statfs watch watchFile", ["look"]],
  ["openAsBlob opendir readdir", ["read"]],
  ["appendFile chmod chown truncate utimes writeFile", ["write"]],
  ["lchmod lchown lutimes mkdtemp mkdtempDisposable rm rmdir unlink", ["unlink"]],
  ["mkdir", ["mkdir"]],
  ["copyFile cp", ["read", "write"]],
  ["rename", ["unlink", "unlink"]],
  ["link", ["write", "unlink"]],
  ["symlink", [null, "unlink"]],
];

const fs = builtin("fs");
const { isAbsolute, sep } = builtin("path");
const { fileURLToPath } = builtin("url");
const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC } = fs.constants as unknown as Record<string, number>;

export function guardFiles(): void {
  for (const [names, each] of uses) {
    for (const name of names.split(" ")) guardForms(name, (args) => args.map((arg, index) => place(arg, each[index])));
  }
  guardForms("open", ([path, ...rest]) => [place(path, useOf(rest[0])), ...rest]);
  guardForms("readFile", ([path, ...rest]) => [place(path, useOf((Object(rest[0]) as { flag?: unknown }).flag)), ...rest]);
  for (const holder of [fs.realpath, fs.realpathSync]) replace(holder, "native", (proceed, [path, ...rest]) => proceed([place(path, "look"), ...rest]));
  replace(process, "loadEnvFile", (proceed, [path = ".env"]) => proceed([place(path, "read")]));
  guardSQLite();
}

/** Guards a function in its synchronous form, with a callback and with a promise. */
function guardForms(name: string, placeAll: (args: unknown[]) => unknown[]): void {
  replace(fs, `${name}Sync`, (proceed, args) => proceed(placeAll(args)));
  replace(fs, name, (proceed, args) => {
    let placed: unknown[];
    try {
      placed = placeAll(args);
    } catch (error) {
      return failCallback(args, error);
    }
    return proceed(placed);
  });
  replace(fs.promises, name, (proceed, args) => (name === "watch" ? proceed(placeAll(args)) : Promise.try(() => proceed(placeAll(args)))));
}

/** SQLite opens its files itself. Asking for the module here would print that it is experimental. */
function guardSQLite(): void {
  const { emitWarning } = process;
  process.emitWarning = (() => {}) as Member;
  const sqlite = builtin("node:sqlite");
  process.emitWarning = emitWarning;
  replace(sqlite, "DatabaseSync", (proceed, [path, ...rest]) => {
    const use = (Object(rest[0]) as { readOnly?: boolean }).readOnly ? "read" : "write";
    return proceed([path === ":memory:" ? path : place(fileOfDatabase(path), use), ...rest]);
  });
  replace(sqlite, "backup", (proceed, [database, path, ...rest]) => proceed([database, place(fileOfDatabase(path), "write"), ...rest]));
}

function fileOfDatabase(path: unknown): unknown {
  return typeof path === "string" && path.startsWith("file:/") ? Reflect.construct(builtin("url").URL, [path]) : path;
}

function useOf(flags: unknown): Use {
  const writes = typeof flags === "number" ? flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC) : typeof flags === "string" && /[wa+]/.test(flags);
  return writes ? "write" : "read";
}

/** Anything but a path, such as a descriptor, is left to Node. */
function place(value: unknown, use?: Use | null): unknown {
  const text = use && textOf(value);
  if (!text) return value;
  const path = isAbsolute(text) ? text : `${process.cwd()}${sep}${text}`;
  const placed = call<string>("guard.place", { path, use });
  return placed === path ? value : placed;
}

function textOf(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  if (value instanceof Uint8Array) return String(builtin("buffer").Buffer.from(value));
  return (Object(value) as { protocol?: string }).protocol === "file:" ? (fileURLToPath(value) as string) : undefined;
}
