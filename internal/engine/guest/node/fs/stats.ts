const typeBits = 0o170000;

/** The fields of Stats, as Go gives them. */
export type Status = Record<string, number> & { mode: number };

export abstract class Typed {
  protected abstract get type(): number;

  isFile(): boolean {
    return this.type === 0o100000;
  }

  isDirectory(): boolean {
    return this.type === 0o040000;
  }

  isSymbolicLink(): boolean {
    return this.type === 0o120000;
  }

  isBlockDevice(): boolean {
    return this.type === 0o060000;
  }

  isCharacterDevice(): boolean {
    return this.type === 0o020000;
  }

  isFIFO(): boolean {
    return this.type === 0o010000;
  }

  isSocket(): boolean {
    return this.type === 0o140000;
  }
}

export class Stats extends Typed {
  declare mode: number;
  declare uid: number;
  declare gid: number;
  declare atimeMs: number;
  declare mtimeMs: number;

  constructor(status: Status, bigint = false) {
    super();
    Object.assign(this, bigint ? asBigInts(status) : status);
  }

  protected get type(): number {
    return Number(this.mode) & typeBits;
  }

  static {
    for (const name of ["atime", "mtime", "ctime", "birthtime"]) {
      function get(this: Status): Date {
        return new Date(Math.round(Number(this[`${name}Ms`])));
      }
      function set(this: Status, value: Date): void {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      }
      Object.defineProperty(this.prototype, name, { get, set, enumerable: true, configurable: true });
    }
  }
}

function asBigInts(status: Status): Record<string, bigint> {
  const fields = Object.entries(status);
  const times = fields.filter(([name]) => name.endsWith("Ms")).map(([name, value]) => [name.replace("Ms", "Ns"), BigInt(Math.round(value * 1e3)) * 1000n]);
  return Object.fromEntries([...fields.map(([name, value]) => [name, BigInt(Math.floor(value))]), ...times]) as Record<string, bigint>;
}

export class Dirent extends Typed {
  name: string;
  parentPath: string;
  #mode: number;

  constructor(name: string, mode: number, parentPath: string) {
    super();
    this.name = name;
    this.parentPath = parentPath;
    this.#mode = mode;
  }

  protected get type(): number {
    return this.#mode & typeBits;
  }
}
