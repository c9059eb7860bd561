// api.runtime.state.openChannelIngressQueue: the events that a channel has accepted and not yet handled.
import { StoreFile } from "../live/store-file.ts";
import type { Fields } from "../plugin/metadata.ts";

type Status = "pending" | "claimed" | "completed" | "failed";

interface QueuedEvent extends Fields {
  id: string;
  receivedAt: number;
  updatedAt: number;
  attempts: number;
  laneKey?: string;
  claim?: { token: string; ownerId: string; claimedAt: number };
}

interface Row {
  status: Status;
  record: QueuedEvent;
}

type Named = string | Pick<QueuedEvent, "id" | "claim">;

interface Listing {
  limit?: number | "all";
  orderBy?: string;
}

interface Claiming extends Listing {
  ownerId?: string;
  staleMs?: number;
  blockedLaneKeys?: Iterable<string>;
  candidateIds?: Iterable<string>;
  deriveLaneKey?(record: QueuedEvent): string | undefined;
}

interface Recovery {
  now?: number;
  staleMs?: number;
  shouldRecover?(record: QueuedEvent): boolean | Promise<boolean>;
}

declare const crypto: { randomUUID(): string };
declare const process: { pid: number };

export function ingressQueue(folder: string, channelId: string, { accountId = "default", now = Date.now }: { accountId?: string; now?: () => number } = {}): object {
  const queueName = JSON.stringify([channelId, accountId]);
  const file = new StoreFile<Row>(`${folder}/ingress`, { namespace: accountId, maxEntries: Infinity });
  const save = (status: Status, record: QueuedEvent): QueuedEvent => {
    const saved = { ...record, updatedAt: now() };
    file.put(record.id, { status, record: saved });
    return saved;
  };
  const fresh = (id: string, fields: Fields): QueuedEvent => ({ id, channelId, accountId, queueName, receivedAt: now(), updatedAt: now(), attempts: 0, ...fields });
  const list = (status: Status, { limit = 100, orderBy }: Listing = {}): QueuedEvent[] => {
    const records = file.all().flatMap(({ value }) => (value.status === status ? [value.record] : []));
    return records.toSorted((a, b) => (orderBy === "id" ? 0 : a.receivedAt - b.receivedAt) || (a.id < b.id ? -1 : 1)).slice(0, limit === "all" ? undefined : limit);
  };
  /** An id names a pending event, and a claim the event that still has it. */
  const owned = (named: Named): QueuedEvent | undefined => {
    const { id, claim } = typeof named === "string" ? { id: named, claim: undefined } : named;
    const row = file.find(id)?.value;
    return row?.status === (claim ? "claimed" : "pending") && row.record.claim?.token === claim?.token ? row.record : undefined;
  };
  const move = (named: Named, status: Status, change: (record: QueuedEvent) => Fields): boolean => {
    const record = owned(named);
    return Boolean(record && save(status, { ...record, claim: undefined, ...change(record) }));
  };
  const take = (record: QueuedEvent | undefined, ownerId = String(process.pid)): QueuedEvent | null =>
    record ? save("claimed", { ...record, claim: { token: crypto.randomUUID(), ownerId, claimedAt: now() } }) : null;
  const release = (named: Named, { recordAttempt = true, lastError }: Fields = {}): boolean =>
    move(named, "pending", (record) => ({ ...(recordAttempt ? { attempts: record.attempts + 1, lastAttemptAt: now() } : {}), lastError: lastError ?? record.lastError }));
  const recoverStaleClaims = async ({ now: current = now(), staleMs = 0, shouldRecover }: Recovery = {}): Promise<number> => {
    let recovered = 0;
    for (const record of list("claimed", { limit: "all" })) {
      if ((record.claim?.claimedAt ?? 0) <= current - staleMs && (await (shouldRecover?.(record) ?? true)) && release(record)) recovered++;
    }
    return recovered;
  };

  return {
    recoverStaleClaims,
    async enqueue(id: string, payload: unknown, { receivedAt = now(), laneKey, metadata }: Fields = {}): Promise<Fields> {
      const row = file.find(id)?.value;
      if (row) return { kind: row.status, duplicate: true, record: row.record };
      return { kind: "accepted", duplicate: false, record: save("pending", fresh(id, { payload, receivedAt, laneKey, metadata })) };
    },
    listPending: async (listing?: Listing) => list("pending", listing),
    listClaims: async () => list("claimed", { limit: "all" }),
    listFailed: async (listing?: Listing) => list("failed", listing),
    claim: async (id: string, options?: Claiming) => take(owned(id), options?.ownerId),
    async claimNext({ staleMs, blockedLaneKeys = [], candidateIds, deriveLaneKey, orderBy, ownerId }: Claiming = {}): Promise<QueuedEvent | null> {
      if (staleMs !== undefined) await recoverStaleClaims({ staleMs });
      const candidates = candidateIds && new Set(candidateIds);
      const withLanes = (status: Status): QueuedEvent[] =>
        list(status, { limit: "all", orderBy }).filter(({ id }) => candidates?.has(id) ?? true).map((record) => ({ ...record, laneKey: record.laneKey ?? deriveLaneKey?.(record) }));
      const blocked = new Set([...blockedLaneKeys, ...(candidates ? withLanes("claimed").map(({ laneKey }) => laneKey) : [])]);
      return take(withLanes("pending").find(({ laneKey }) => !laneKey || !blocked.has(laneKey)), ownerId);
    },
    refreshClaim: async (named: Named) => move(named, "claimed", ({ claim }) => ({ claim: { ...claim, claimedAt: now() } })),
    async complete(named: Named, { completedAt = now(), metadata }: Fields = {}): Promise<boolean> {
      if (typeof named === "string" && !file.find(named)) save("pending", fresh(named, {}));
      return move(named, "completed", () => ({ payload: undefined, completedAt, metadata }));
    },
    release: async (named: Named, options?: Fields) => release(named, options),
    fail: async (named: Named, { reason, message, failedAt = now() }: Fields) => move(named, "failed", () => ({ reason, message, failedAt })),
    async resubmit(id: string): Promise<Fields> {
      const row = file.find(id)?.value;
      if (!row) return { kind: "not-found" };
      if (row.status === "completed") return { kind: "completed", record: row.record };
      if (row.status !== "failed") return { kind: "active", status: row.status };
      const { payload, metadata, laneKey } = row.record;
      return { kind: "resubmitted", record: save("pending", fresh(id, { payload, metadata, laneKey })), previous: row.record };
    },
    async delete(named: Named): Promise<boolean> {
      const id = owned(named)?.id;
      return file.remove(({ key }) => key === id).length > 0;
    },
    async prune({ now: current = now(), protectIds = [], ...limits }: Record<string, number | undefined> & { protectIds?: Iterable<string> } = {}): Promise<number> {
      const spared = new Set(protectIds);
      const doomed = new Set((["pending", "completed", "failed"] as const).flatMap((status) => {
        const newestFirst = list(status, { limit: "all" }).toSorted((a, b) => b.updatedAt - a.updatedAt);
        const isOver = ({ updatedAt }: QueuedEvent, index: number): boolean => updatedAt < current - (limits[`${status}TtlMs`] ?? Infinity) || index >= (limits[`${status}MaxEntries`] ?? Infinity);
        return newestFirst.filter(isOver).map(({ id }) => id);
      }));
      return file.remove(({ key }) => doomed.has(key) && !spared.has(key)).length;
    },
  };
}
