import { deferred } from "./async.ts";
import { entriesOf, readdirSync } from "./lookups.ts";
import { optionsOf, type OptionsLike, type PathLike, pathOf } from "./native.ts";
import type { Dirent } from "./stats.ts";

type Callback = (error: unknown, entry?: Dirent | null) => void;

export class Dir {
  readonly path: string;
  #entries: Dirent[];

  constructor(path: string, entries: Dirent[]) {
    this.path = path;
    this.#entries = entries.reverse();
  }

  readSync(): Dirent | null {
    return this.#entries.pop() ?? null;
  }

  closeSync(): void {
    this.#entries = [];
  }

  read(callback?: Callback): Promise<Dirent | null> | undefined {
    const next = deferred(() => this.readSync());
    return callback ? void next.then((entry) => callback(null, entry)) : next;
  }

  close(callback?: Callback): Promise<void> | undefined {
    const closed = deferred(() => this.closeSync());
    return callback ? void closed.then(() => callback(null)) : closed;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Dirent> {
    for (let entry = this.readSync(); entry; entry = this.readSync()) yield entry;
  }

  [Symbol.dispose](): void {
    this.closeSync();
  }
}

export function opendirSync(given: PathLike, options?: OptionsLike): Dir {
  const path = pathOf(given);
  const recursive = optionsOf(options).recursive;
  return new Dir(path, recursive ? (readdirSync(path, { recursive, withFileTypes: true }) as Dirent[]) : entriesOf(path, "opendir"));
}
