// The synchronous functions that look at names and folders.
import { machine } from "../machine.ts";
import { path as paths } from "../path/native.ts";
import { codeOf, encodeName, optionsOf, type OptionsLike, type PathLike, pathOf, perform, systemError } from "./native.ts";
import { Dirent, Stats } from "./stats.ts";

function stat(syscall: string, path: PathLike, options: OptionsLike): Stats | undefined {
  const { bigint, throwIfNoEntry = true } = optionsOf(options);
  try {
    return new Stats(perform("stat", syscall, { path: pathOf(path), follow: syscall !== "lstat" }), bigint);
  } catch (error) {
    if (throwIfNoEntry || !["ENOENT", "ENOTDIR"].includes(codeOf(error))) throw error;
    return undefined;
  }
}

export function statSync(path: PathLike, options?: OptionsLike): Stats | undefined {
  return stat("stat", path, options);
}

export function lstatSync(path: PathLike, options?: OptionsLike): Stats | undefined {
  return stat("lstat", path, options);
}

export function existsSync(path: PathLike): boolean {
  try {
    return statSync(path) !== undefined;
  } catch {
    return false;
  }
}

export function accessSync(path: PathLike, wanted = 0): void {
  const { mode, uid, gid } = stat("access", path, undefined) as Stats;
  const ownBits = mode >> (uid === machine.uid || machine.uid < 0 ? 6 : gid === machine.gid ? 3 : 0);
  const allowed = machine.uid === 0 ? 0o6 | (mode & 0o111 ? 1 : 0) : ownBits | (machine.uid < 0 ? 1 : 0);
  if ((allowed & wanted) !== wanted) throw systemError({ code: "EACCES", errno: -13, message: "permission denied" }, "access", { path: pathOf(path) });
}

export function readlinkSync(path: PathLike, options?: OptionsLike): string | Uint8Array {
  return encodeName(perform("readlink", "readlink", { path: pathOf(path) }), options);
}

export function nativeRealpath(path: PathLike, options?: OptionsLike): string | Uint8Array {
  return encodeName(perform("realpath", "realpath", { path: pathOf(path) }), options);
}

/** Unlike the native form, this one resolves ".." before it follows links. */
export function realpathSync(path: PathLike, options?: OptionsLike): string | Uint8Array {
  return encodeName(perform("realpath", "lstat", { path: paths.resolve(pathOf(path)) }), options);
}
realpathSync.native = nativeRealpath;

export function entriesOf(path: string, syscall = "scandir"): Dirent[] {
  return perform<{ name: string; mode: number }[]>("readdir", syscall, { path }).map(({ name, mode }) => new Dirent(name, mode, path));
}

export function readdirSync(path: PathLike, options?: OptionsLike): (Dirent | string | Uint8Array)[] {
  const { recursive, withFileTypes } = optionsOf(options);
  const root = pathOf(path);
  const entries = entriesOf(root);
  // The loop also visits what it adds.
  for (const entry of recursive ? entries : []) {
    const inner = paths.join(entry.parentPath, entry.name);
    if (entry.isDirectory() || (entry.isSymbolicLink() && existsSync(inner + paths.sep))) entries.push(...entriesOf(inner));
  }
  if (withFileTypes) return entries;
  return entries.map(({ name, parentPath }) => encodeName(parentPath === root ? name : paths.relative(root, paths.join(parentPath, name)), options));
}
