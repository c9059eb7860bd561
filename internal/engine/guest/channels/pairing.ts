// The pairing store is Go's. Only a channel knows how it spells a sender.
import { callService } from "../live/services.ts";
import { hostConfig } from "../plugin/host-config.ts";
import type { Fields } from "../plugin/metadata.ts";
import { fire } from "./hook-runner.ts";
import { channelNamed, findChannel } from "./registered.ts";
import { callChannel } from "./runtime.ts";
import type { Channel } from "./types.ts";

interface Account {
  channel: string;
  accountId?: string;
  pairingAdapter?: Channel["pairing"];
}

interface Request {
  id: string;
  meta?: Fields;
}

interface Challenge extends Account {
  senderId: string;
  senderIdLine: string;
  meta?: Fields;
  upsertPairingRequest(request: Request): Promise<{ code: string; created: boolean }>;
  sendPairingReply(text: string): Promise<void>;
  buildReplyText?(parts: Fields): string;
  onCreated?(created: { code: string }): void;
  onReplyError?(error: unknown): void;
}

/** The host does not wait for the hook, yet its handlers start before the reply. Ours are in other runtimes, so we wait. */
export async function issuePairingChallenge(challenge: Challenge): Promise<Fields> {
  const { channel, accountId, senderId, senderIdLine, meta } = challenge;
  const { code, created } = await challenge.upsertPairingRequest({ id: senderId, meta });
  if (!created) return { created };
  challenge.onCreated?.({ code });
  await fire("channel_pairing_requested", { channel, accountId, senderId, code, metadata: meta }, { channelId: channel, accountId, senderId });
  const text = challenge.buildReplyText?.({ code, senderIdLine }) ?? callChannel<string>("channel.pairing.buildPairingReply", { channel, idLine: senderIdLine, code });
  await (async (): Promise<void> => challenge.sendPairingReply(text))().catch((error: unknown) => challenge.onReplyError?.(error));
  return { created, code };
}

export function readAllowFrom(channel: string, _env: unknown, accountId?: string): unknown {
  return callService("channels.allowFrom", { channel, accountId });
}

export function upsertChannelPairingRequest({ channel, accountId, id, meta }: Account & Request): unknown {
  return callService("channels.requestPairing", { channel, accountId }, String(id).trim(), meta);
}

function normalized({ channel, pairingAdapter }: Account, entry: unknown): string {
  const trimmed = String(entry ?? "").trim();
  return (pairingAdapter ?? findChannel(channel)?.pairing)?.normalizeAllowEntry?.(trimmed) ?? trimmed;
}

function setAllowed(params: Account & { entry: unknown }, isAllowed: boolean): unknown {
  return callService("channels.setAllowed", { channel: params.channel, accountId: params.accountId }, normalized(params, params.entry), isAllowed);
}

export function addChannelAllowFromStoreEntry(params: Account & { entry: unknown }): unknown {
  return setAllowed(params, true);
}

export function removeChannelAllowFromStoreEntry(params: Account & { entry: unknown }): unknown {
  return setAllowed(params, false);
}

/** What the allow-list gets when a request is approved. */
export function approvalEntry(channel: string, request: Request): string {
  const { pairing } = channelNamed(channel);
  const entry = pairing?.resolveApprovalStoreEntry ? pairing.resolveApprovalStoreEntry(request as unknown as Fields) : request.id;
  return entry === null ? "" : normalized({ channel }, entry);
}

/** Tells whether the channel can notify. */
export async function notifyApproval(channel: string, accountId: string, { id, meta }: Request): Promise<boolean> {
  const { pairing } = channelNamed(channel);
  await pairing?.notifyApproval?.({ cfg: hostConfig(), id, accountId, meta });
  return Boolean(pairing?.notifyApproval);
}
