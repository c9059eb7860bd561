import { type Operation, withPromise } from "../../node/fs/async.ts";
import { FileHandle } from "../../node/fs/file-handle.ts";
import { nativeRealpath } from "../../node/fs/lookups.ts";
import * as sync from "../../node/fs/sync.ts";
import { defineMembers, makersFor } from "../../node/members.ts";

const plain =
  "access appendFile chmod chown copyFile cp lchown link lstat lutimes mkdir mkdtemp opendir readdir readFile readlink rename rm rmdir " +
  "stat symlink truncate unlink utimes writeFile";

export default defineMembers({}, {
  ...makersFor(plain, (name) => withPromise(Reflect.get(sync, `${name}Sync`) as Operation)),
  open: () => withPromise((...args: Parameters<typeof sync.openSync>) => new FileHandle(sync.openSync(...args))),
  realpath: () => withPromise(nativeRealpath),
  glob: () =>
    async function* (...args: Parameters<typeof sync.globSync>): AsyncGenerator<unknown> {
      yield* sync.globSync(...args);
    },
});
