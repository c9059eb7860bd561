// The one implementation, from which the callback and promise forms are made.
export {
  chmodSync, chownSync, fchmodSync, fchownSync, futimesSync, lchownSync, linkSync, lutimesSync, mkdirSync, mkdtempSync, renameSync,
  rmdirSync, rmSync, symlinkSync, unlinkSync, utimesSync,
} from "./changes.ts";
export { copyFileSync, cpSync } from "./copy.ts";
export {
  appendFileSync, closeSync, fdatasyncSync, fstatSync, fsyncSync, ftruncateSync, openSync, readFileSync, readSync, truncateSync,
  writeFileSync, writeSync, writevSync,
} from "./descriptors.ts";
export { opendirSync } from "./dir.ts";
export { globSync } from "./glob.ts";
export { accessSync, existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "./lookups.ts";
