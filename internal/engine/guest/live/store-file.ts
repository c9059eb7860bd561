import { isLive } from "./mode.ts";

export interface Entry<Value> {
  key: string;
  value: Value;
  createdAt: number;
  expiresAt?: number;
}

export interface StoreOptions {
  namespace: string;
  maxEntries: number;
  overflowPolicy?: "evict-oldest" | "reject-new";
  defaultTtlMs?: number;
}

export interface Lifetime {
  ttlMs?: number;
}

interface Files {
  existsSync(path: string): boolean;
  mkdirSync(path: string, options: { recursive: true }): void;
  readFileSync(path: string, encoding: "utf8"): string;
  renameSync(from: string, to: string): void;
  writeFileSync(path: string, text: string): void;
}

declare const process: { getBuiltinModule(name: "fs"): Files };

const fs = process.getBuiltinModule("fs");

/** A plugin that is only loaded gets empty stores, as after a fresh install, and they stay in memory. */
const inMemory = new Map<string, string>();

export function storeError(code: string, message: string): Error {
  return Object.assign(new Error(message), { name: "PluginStateStoreError", code: `PLUGIN_STATE_${code}` });
}

export function isExpired({ expiresAt = Infinity }: Entry<unknown>): boolean {
  return expiresAt <= Date.now();
}

/** One namespace, oldest entry first. It is read on every use, as another runtime may share it during a reload. */
export class StoreFile<Value> {
  #folder: string;
  #path: string;
  #options: StoreOptions;

  constructor(folder: string, options: StoreOptions) {
    if (!options.namespace?.trim()) throw storeError("INVALID_INPUT", "a store needs a namespace");
    this.#folder = folder;
    this.#path = `${folder}/${encodeURIComponent(options.namespace)}.json`;
    this.#options = options;
  }

  all(): Entry<Value>[] {
    if (!isLive) return JSON.parse(inMemory.get(this.#path) ?? "[]") as Entry<Value>[];
    return fs.existsSync(this.#path) ? (JSON.parse(fs.readFileSync(this.#path, "utf8")) as Entry<Value>[]) : [];
  }

  current(): Entry<Value>[] {
    return this.all().filter((entry) => !isExpired(entry));
  }

  find(key: string): Entry<Value> | undefined {
    return this.current().find((entry) => entry.key === key);
  }

  /** `hasRoom` is a limit besides the number of entries. */
  put(key: string, value: Value, lifetime?: Lifetime, hasRoom: (entries: Entry<Value>[]) => boolean = () => true): void {
    if (typeof key !== "string" || !key.trim() || value === undefined) throw storeError("INVALID_INPUT", "an entry needs a key and a JSON value");
    const { maxEntries = Infinity, overflowPolicy, defaultTtlMs, namespace } = this.#options;
    const [createdAt, ttlMs] = [Date.now(), lifetime?.ttlMs ?? defaultTtlMs];
    const entries = [...this.current().filter((entry) => entry.key !== key), { key, value, createdAt, expiresAt: ttlMs && createdAt + ttlMs }];
    while (entries.length > maxEntries || !hasRoom(entries)) {
      if (overflowPolicy === "reject-new" || entries.length === 1) throw storeError("LIMIT_EXCEEDED", `the store ${namespace} has no room for ${key}`);
      entries.shift();
    }
    this.#write(entries);
  }

  remove(isDoomed: (entry: Entry<Value>) => boolean): Entry<Value>[] {
    const { doomed = [], kept = [] } = Object.groupBy(this.all(), (entry) => (isDoomed(entry) ? "doomed" : "kept"));
    if (doomed.length > 0) this.#write(kept);
    return doomed;
  }

  #write(entries: Entry<Value>[]): void {
    if (!isLive) return void inMemory.set(this.#path, JSON.stringify(entries));
    fs.mkdirSync(this.#folder, { recursive: true });
    fs.writeFileSync(`${this.#path}.new`, JSON.stringify(entries));
    fs.renameSync(`${this.#path}.new`, this.#path);
  }
}
