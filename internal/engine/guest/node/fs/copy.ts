import { codedError } from "../errors.ts";
import { path as paths } from "../path/native.ts";
import { unsupported } from "../unsupported.ts";
import { makeFolders } from "./changes.ts";
import { closeSync } from "./descriptors.ts";
import { entriesOf, lstatSync, readlinkSync, statSync } from "./lookups.ts";
import { changed, type Content, type PathLike, pathOf, perform } from "./native.ts";
import type { Stats } from "./stats.ts";

interface CopyOptions {
  recursive?: boolean;
  force?: boolean;
  errorOnExist?: boolean;
  dereference?: boolean;
  preserveTimestamps?: boolean;
  verbatimSymlinks?: boolean;
  filter?(from: string, to: string): unknown;
}

function copyFile(path: string, dest: string, exclusive = false): void {
  const step = <Response>(operation: string, request: object): Response => perform(operation, "copyfile", { ...request }, { path, dest });
  const using = <Response>(file: string, opening: object, operation: string, request: object): Response => {
    const fd = step<number>("open", { path: file, opening });
    try {
      return step(operation, { fd, ...request });
    } finally {
      closeSync(fd);
    }
  };
  const content = using<Content>(path, { read: true }, "readRest", {});
  using(dest, { write: true, create: true, truncate: true, exclusive }, "write", content);
  step("change", { path: dest, follow: true, change: { permissions: statSync(path)?.mode } });
}

export function copyFileSync(from: PathLike, to: PathLike, mode = 0): void {
  const exclusiveBit = 1;
  copyFile(pathOf(from, "src"), changed("write", to, "dest"), (mode & exclusiveBit) !== 0);
}

export function cpSync(source: PathLike, destination: PathLike, options: CopyOptions = {}): void {
  const [from, to] = [pathOf(source, "src"), changed("write", destination, "dest")];
  if ((paths.resolve(to) + paths.sep).startsWith(paths.resolve(from) + paths.sep)) {
    throw codedError("ERR_FS_CP_EINVAL", `Cannot copy ${from} to itself or to a folder in it: ${to}`, Error);
  }
  makeFolders(paths.dirname(to));
  copyTree(from, to, options);
}

function copyTree(from: string, to: string, options: CopyOptions): void {
  const wanted = options.filter ? options.filter(from, to) : true;
  if (wanted instanceof Promise) throw unsupported("node:fs.cp with an asynchronous filter");
  if (!wanted) return;
  const stats = (options.dereference ? statSync : lstatSync)(from) as Stats;
  const exists = lstatSync(to, { throwIfNoEntry: false });
  if (stats.isDirectory()) {
    if (!options.recursive) throw codedError("ERR_FS_EISDIR", `Recursive option not enabled, cannot copy a directory: ${from}`, Error);
    makeFolders(to, stats.mode);
    for (const { name } of entriesOf(from)) copyTree(paths.join(from, name), paths.join(to, name), options);
  } else if (exists && options.force === false) {
    if (options.errorOnExist) throw codedError("ERR_FS_CP_EEXIST", `Target already exists: ${to}`, Error);
  } else if (stats.isSymbolicLink()) {
    const target = readlinkSync(from) as string;
    if (exists) perform("remove", "unlink", { path: to });
    perform("symlink", "symlink", { target: options.verbatimSymlinks ? target : paths.resolve(paths.dirname(from), target), dest: to });
  } else {
    copyFile(from, to);
    if (options.preserveTimestamps) perform("change", "utime", { path: to, change: { atimeMs: stats.atimeMs, mtimeMs: stats.mtimeMs } });
  }
}
