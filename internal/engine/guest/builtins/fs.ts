import { asEmitter } from "../node/emitter.ts";
import { withCallback } from "../node/fs/async.ts";
import * as callbacks from "../node/fs/callbacks.ts";
import { Dir } from "../node/fs/dir.ts";
import { Dirent, Stats } from "../node/fs/stats.ts";
import { ReadStream, WriteStream } from "../node/fs/streams.ts";
import * as sync from "../node/fs/sync.ts";
import { defineMembers, type Makers, makersFor } from "../node/members.ts";

const members: Makers = {};
for (const name of Object.keys(sync) as (keyof typeof sync)[]) {
  members[name] = (): unknown => sync[name];
  members[name.slice(0, -"Sync".length)] = (): unknown => withCallback(sync[name]);
}

/** Nothing changes while a plugin loads, so a watcher has nothing to tell. */
function watch(): object {
  const watcher: object = asEmitter({ close(): void {}, ref: () => watcher, unref: () => watcher });
  return watcher;
}

const fs = defineMembers({}, {
  ...members,
  ...makersFor("close exists read realpath write writev", (name) => Reflect.get(callbacks, name)),
  ...makersFor("ReadStream FileReadStream", () => ReadStream),
  ...makersFor("WriteStream FileWriteStream", () => WriteStream),
  ...makersFor("watch watchFile", () => watch),
  unwatchFile: () => (): void => {},
  createReadStream: () => (...args: unknown[]): unknown => Reflect.construct(ReadStream, args),
  createWriteStream: () => (...args: unknown[]): unknown => Reflect.construct(WriteStream, args),
  Dir: () => Dir,
  Dirent: () => Dirent,
  Stats: () => Stats,
});

export default Object.defineProperties(fs, { F_OK: { value: 0 }, R_OK: { value: 4 }, W_OK: { value: 2 }, X_OK: { value: 1 } });
