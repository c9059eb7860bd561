// The stores of api.runtime.state, as JSON files under the scratch state folder.
import { ingressQueue } from "../channels/ingress-queue.ts";
import { Buffer } from "./node-streams.ts";
import { type Entry, isExpired, type Lifetime, StoreFile, storeError, type StoreOptions } from "./store-file.ts";

type Store = Record<string, (...args: never[]) => unknown>;

interface BlobOptions extends StoreOptions {
  maxBytesPerEntry: number;
  maxBytesPerNamespace: number;
}

interface Intent extends Lifetime {
  action: "set" | "keep" | "delete";
  value?: unknown;
}

interface KeyRange {
  keyStartInclusive: string;
  keyEndExclusive: string;
  limit: number;
  order?: "asc" | "desc";
}

interface Blob {
  base64: string;
  sizeBytes: number;
  metadata: unknown;
}

function keyedStore(folder: string, options: StoreOptions): Store {
  const file = new StoreFile<unknown>(`${folder}/keyed`, options);
  const lookup = (key: string): unknown => file.find(key)?.value;
  const take = (key: string, matches: (value: unknown) => boolean = () => true): Entry<unknown> | undefined =>
    file.remove((entry) => entry.key === key && !isExpired(entry) && matches(entry.value))[0];
  const update = (key: string, change: (value: unknown) => unknown, lifetime?: Lifetime): boolean => {
    const next = change(lookup(key));
    if (next !== undefined) file.put(key, next, lifetime);
    return next !== undefined;
  };
  const observe = (key: string): { value: unknown; comparison: string } => ({ value: lookup(key), comparison: JSON.stringify([key, file.find(key)]) });
  return {
    lookup,
    update,
    observe,
    compareAndApply(key: string, comparison: string, intent: Intent): object {
      const current = observe(key);
      if (current.comparison !== comparison) return { status: "conflict", current };
      if (intent.action === "set") file.put(key, intent.value, intent);
      return { status: intent.action === "set" || (intent.action === "delete" && take(key)) ? "applied" : "unchanged" };
    },
    entriesInKeyRange({ keyStartInclusive, keyEndExclusive, limit, order }: KeyRange): object {
      const within = file.current().filter(({ key }) => key >= keyStartInclusive && key < keyEndExclusive);
      return within.toSorted((a, b) => (a.key < b.key === (order === "desc") ? 1 : -1)).slice(0, limit);
    },
    deleteIfEqual: (key: string, expected: unknown) => take(key, (value) => value === expected) !== undefined,
    register: (key: string, value: unknown, lifetime?: Lifetime) => file.put(key, value, lifetime),
    registerIfAbsent: (key: string, value: unknown, lifetime?: Lifetime) => update(key, (old) => (old === undefined ? value : undefined), lifetime),
    lookupMany: (keys: string[]) => keys.map((key) => ({ ok: true, value: lookup(key) })),
    consume: (key: string) => take(key)?.value,
    delete: (key: string) => take(key) !== undefined,
    deleteIf: (key: string, matches: (value: unknown) => boolean) => take(key, matches) !== undefined,
    entries: () => file.current(),
    count: () => file.current().length,
    clear: () => void file.remove(() => true),
  };
}

function blobStore(folder: string, options: BlobOptions): Store {
  const file = new StoreFile<Blob>(`${folder}/blobs`, options);
  const info = ({ value: { metadata, sizeBytes }, ...entry }: Entry<Blob>): object => ({ ...entry, metadata, sizeBytes });
  const hasRoom = (entries: Entry<Blob>[]): boolean => entries.reduce((sum, { value }) => sum + value.sizeBytes, 0) <= options.maxBytesPerNamespace;
  const register = (key: string, bytes: Uint8Array, metadata: unknown, lifetime?: Lifetime): void => {
    if (bytes.length > options.maxBytesPerEntry) throw storeError("LIMIT_EXCEEDED", `${key} is past the store's limit of ${options.maxBytesPerEntry} bytes`);
    file.put(key, { base64: Buffer.concat([bytes]).toString("base64"), sizeBytes: bytes.length, metadata }, lifetime, hasRoom);
  };
  return {
    register,
    registerIfAbsent(...args: Parameters<typeof register>): boolean {
      const isAbsent = !file.find(args[0]);
      if (isAbsent) register(...args);
      return isAbsent;
    },
    lookup(key: string): object | undefined {
      const entry = file.find(key);
      return entry && { ...info(entry), bytes: new Uint8Array(Buffer.from(entry.value.base64, "base64")) };
    },
    entries: () => file.current().map(info),
    delete: (key: string) => file.remove((entry) => entry.key === key).length > 0,
    deleteExpiredKey: (key: string) => file.remove((entry) => entry.key === key && isExpired(entry)).map(info)[0],
    deleteExpired: () => file.remove(isExpired).map(info),
    clear: () => void file.remove(() => true),
  };
}

function promising(store: Store): Store {
  return Object.fromEntries(Object.entries(store).map(([name, method]) => [name, async (...args: never[]): Promise<unknown> => method(...args)]));
}

export const openers: Partial<Record<string, (folder: string, options: BlobOptions, pluginId: string) => object>> = {
  openChannelIngressQueue: (folder, options, pluginId) => ingressQueue(folder, pluginId, options as object),
  openSyncKeyedStore: keyedStore,
  openKeyedStore: (folder, options) => promising(keyedStore(folder, options)),
  openBlobStore: (folder, options) => promising(blobStore(folder, options)),
};
