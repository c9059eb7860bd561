// The synchronous functions that change names, folders and attributes. Each reports the one path that it was given.
import { noteWrite } from "../confinement.ts";
import { codedError } from "../errors.ts";
import { path as paths } from "../path/native.ts";
import { umask } from "./descriptors.ts";
import { entriesOf, lstatSync, statSync } from "./lookups.ts";
import { changed, codeOf, encodeName, type Options, optionsOf, type OptionsLike, type PathLike, pathOf, perform, permissionsOf } from "./native.ts";

type Time = number | string | Date;

/** Returns the first folder that it had to make. */
export function makeFolders(path: string, mode = 0o777, shown = path): string | undefined {
  const parent = paths.dirname(path);
  try {
    makeFolder(path, mode, "mkdir", shown);
    return path;
  } catch (error) {
    if (codeOf(error) === "EEXIST" && statSync(path, { throwIfNoEntry: false })?.isDirectory()) return undefined;
    if (codeOf(error) !== "ENOENT" || parent === path) throw error;
  }
  const first = makeFolders(parent, mode, shown);
  if (!statSync(path, { throwIfNoEntry: false })) makeFolder(path, mode, "mkdir", shown);
  return first ?? path;
}

function makeFolder(path: string, mode: number, syscall = "mkdir", shown = path): void {
  perform("mkdir", syscall, { path, opening: { permissions: mode & ~umask } }, { path: shown });
}

export function mkdirSync(given: PathLike, options?: Options | number | string): string | undefined {
  const { recursive, mode = 0o777 }: Options = typeof options === "object" ? (options ?? {}) : { mode: options };
  const path = changed("create", given);
  return recursive ? makeFolders(path, permissionsOf(mode)) : void makeFolder(path, permissionsOf(mode));
}

export function mkdtempSync(prefix: PathLike, options?: OptionsLike): string | Uint8Array {
  const pattern = changed("create", `${pathOf(prefix, "prefix")}XXXXXX`);
  const path = pattern.slice(0, -6) + Math.random().toString(36).slice(2, 8).padEnd(6, "0");
  makeFolder(path, 0o700, "mkdtemp", pattern);
  return encodeName(path, options);
}

export function unlinkSync(path: PathLike): void {
  perform("remove", "unlink", { path: changed("remove", path) });
}

export function rmdirSync(path: PathLike, options?: Options): void {
  if (options?.recursive) rmSync(path, options);
  else perform("remove", "rmdir", { path: changed("remove", path), isDir: true });
}

export function rmSync(given: PathLike, options?: Options): void {
  const { recursive, force } = optionsOf(options);
  const path = changed("remove", given);
  const stats = lstatSync(path, { throwIfNoEntry: !force });
  if (stats?.isDirectory() && !recursive) throw codedError("ERR_FS_EISDIR", `Path is a directory: ${path}`, Error);
  if (stats) removeTree(path, stats.isDirectory());
}

function removeTree(path: string, isDir: boolean): void {
  for (const entry of isDir ? entriesOf(path) : []) removeTree(path + paths.sep + entry.name, entry.isDirectory());
  perform("remove", "rm", { path, isDir });
}

export function renameSync(from: PathLike, to: PathLike): void {
  perform("rename", "rename", { path: changed("rename", from, "oldPath"), dest: pathOf(to, "newPath") });
}

export function linkSync(from: PathLike, to: PathLike): void {
  perform("link", "link", { path: pathOf(from, "existingPath"), dest: changed("create", to, "newPath") });
}

export function symlinkSync(given: PathLike, path: PathLike): void {
  const [target, dest] = [pathOf(given, "target"), changed("create", path)];
  perform("symlink", "symlink", { target, dest }, { path: target, dest });
}

function change(syscall: string, file: PathLike | number, change: object): void {
  if (typeof file === "number") noteWrite("change", perform("fchange", syscall, { fd: file, change }));
  else perform("change", syscall, { path: changed("change", file), follow: !syscall.startsWith("l"), change });
}

const milliseconds = (time: Time): number => (time instanceof Date ? time.getTime() : Number(time) * 1000);
const idOf = (id: number): number | undefined => (id < 0 ? undefined : id);

export const [chmodSync, fchmodSync] = ["chmod", "fchmod"].map(
  (syscall) => (file: PathLike | number, mode: string | number) => change(syscall, file, { permissions: permissionsOf(mode) }),
);
export const [chownSync, fchownSync, lchownSync] = ["chown", "fchown", "lchown"].map(
  (syscall) => (file: PathLike | number, uid: number, gid: number) => change(syscall, file, { uid: idOf(uid), gid: idOf(gid) }),
);
export const [utimesSync, futimesSync, lutimesSync] = ["utime", "futime", "lutime"].map(
  (syscall) => (file: PathLike | number, atime: Time, mtime: Time) => change(syscall, file, { atimeMs: milliseconds(atime), mtimeMs: milliseconds(mtime) }),
);
