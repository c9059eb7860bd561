// Sends through a channel's own adapter, with the outbound hooks. The host would first queue each message on disk.
import type { Fields } from "../plugin/metadata.ts";
import { fire } from "./hook-runner.ts";
import { channelNamed } from "./registered.ts";
import { callChannel } from "./runtime.ts";
import type { Channel, Payload } from "./types.ts";

interface Delivery extends Fields {
  cfg: Fields;
  channel: string;
  to: string;
  accountId?: string;
  replyToId?: string | null;
  threadId?: string | number | null;
  runId?: string;
  session?: { key?: string };
  formatting?: { textLimit?: number; chunkMode?: string };
  payloads?: Payload[];
  plan?: { payload: Payload }[];
  bestEffort?: boolean;
  onError?(error: unknown, payload: Payload): void;
  onPayloadDeliveryOutcome?(outcome: Fields): void;
}

interface InboundReply extends Omit<Delivery, "to"> {
  to?: string;
  payload: Payload;
  info: { kind: string };
  ctxPayload: Record<string, string | undefined>;
  requiredCapabilities?: Fields;
}

function mediaOf({ mediaUrl, mediaUrls }: Payload): string[] {
  return mediaUrls?.length ? mediaUrls : mediaUrl ? [mediaUrl] : [];
}

function chunksOf(text: string, { outbound }: Channel, { cfg, channel, accountId, formatting }: Delivery): string[] {
  if (!outbound?.chunker) return [text];
  const { chunker } = outbound;
  const limit = formatting?.textLimit ?? callChannel<number>("channel.text.resolveTextChunkLimit", cfg, channel, accountId, { fallbackLimit: outbound.textChunkLimit });
  const mode = formatting?.chunkMode ?? callChannel<string>("channel.text.resolveChunkMode", cfg, channel, accountId);
  const splitter = outbound.chunkerMode === "markdown" ? "chunkMarkdownTextWithMode" : "chunkTextWithMode";
  const blocks = mode === "newline" ? callChannel<string[]>(`channel.text.${splitter}`, text, limit, mode) : [text];
  return blocks.flatMap((block) => chunker(block, limit));
}

/** Adds each part to `results` as it is sent, so that a failure can tell what went out. */
async function sendParts(payload: Payload, delivery: Delivery, results: Fields[]): Promise<void> {
  const channel = channelNamed(delivery.channel);
  const { outbound, message } = channel;
  const { cfg, to, accountId, threadId, formatting, identity, deps, silent, mediaAccess } = delivery;
  const text = outbound?.sanitizeText?.({ text: payload.text ?? "", payload, cfg, accountId }) ?? payload.text ?? "";
  const shared = { cfg, to, accountId, threadId, formatting, identity, deps, silent, mediaAccess, replyToId: payload.replyToId ?? delivery.replyToId ?? undefined };
  const send = async (kind: "text" | "media" | "payload", method: "sendText" | "sendMedia" | "sendPayload", fields: Fields): Promise<void> => {
    const context = { ...shared, ...fields };
    const sending = message?.send?.[kind]?.(context) ?? outbound?.[method]?.(context);
    if (!sending) throw new Error(`the channel ${channel.id} has no outbound.${method}`);
    const result = await sending;
    results.push({ channel: channel.id, messageId: (result?.receipt as Fields | undefined)?.primaryPlatformMessageId, ...result });
  };
  const media = mediaOf(payload);
  const isRich = Boolean(payload.channelData ?? payload.presentation ?? payload.interactive);
  if (isRich && (message?.send?.payload ?? outbound?.sendPayload)) return send("payload", "sendPayload", { text, payload, mediaUrl: media[0] });
  if (media.length > 0 && (message?.send?.media ?? outbound?.sendMedia)) {
    for (const [index, mediaUrl] of media.entries()) await send("media", "sendMedia", { text: index === 0 ? text : "", mediaUrl });
  } else if (text.trim()) {
    for (const chunk of chunksOf(text, channel, delivery)) await send("text", "sendText", { text: chunk });
  }
}

/** Tells whether message_sending let the payload through. */
async function sendWithHooks(given: Payload, delivery: Delivery, results: Fields[]): Promise<boolean> {
  const { cfg, channel, to, accountId, runId, threadId } = delivery;
  const sessionKey = delivery.session?.key;
  const context = { channelId: channel, accountId, conversationId: to, sessionKey };
  const metadata = { channel, accountId, mediaUrls: mediaOf(given) };
  const answer = await fire("message_sending", { to, content: given.text ?? "", replyToId: given.replyToId ?? delivery.replyToId ?? undefined, threadId: threadId ?? undefined, metadata }, context);
  if (answer?.cancel) return false;
  const rewritten = { ...given, text: (answer?.content as string | undefined) ?? given.text };
  const { outbound } = channelNamed(channel);
  const payload = outbound?.normalizePayload ? outbound.normalizePayload({ payload: rewritten, cfg, accountId }) : rewritten;
  if (!payload) return true;
  const report = (outcome: Fields): Promise<unknown> => {
    const messageId = results.at(-1)?.messageId;
    return fire("message_sent", { to, content: payload.text ?? "", messageId, sessionKey, runId, ...outcome }, { ...context, messageId, runId });
  };
  try {
    await sendParts(payload, delivery, results);
  } catch (error) {
    await report({ success: false, error: error instanceof Error ? error.message : String(error) });
    throw error;
  }
  await report({ success: true });
  return true;
}

export async function deliverPayloads(delivery: Delivery): Promise<Fields[]> {
  const all: Fields[] = [];
  for (const [index, payload] of (delivery.plan?.map((entry) => entry.payload) ?? delivery.payloads ?? []).entries()) {
    const results: Fields[] = [];
    try {
      const reason = (await sendWithHooks(payload, delivery, results)) ? "no_visible_payload" : "cancelled_by_message_sending_hook";
      delivery.onPayloadDeliveryOutcome?.(results.length > 0 ? { index, status: "sent", results } : { index, status: "suppressed", reason });
    } catch (error) {
      delivery.onPayloadDeliveryOutcome?.({ index, status: "failed", error, sentBeforeError: all.length + results.length > 0, stage: "platform_send" });
      if (!delivery.bestEffort) throw error;
      delivery.onError?.(error, payload);
    }
    all.push(...results);
  }
  return all;
}

/** A turn's `delivery.durable`. For what the channel has not declared, the SDK falls back on `delivery.deliver`. */
export async function deliverInboundReply(reply: InboundReply): Promise<Fields> {
  const { payload, ctxPayload } = reply;
  if (reply.info.kind !== "final") return { status: "not_applicable", reason: "non_final" };
  const to = reply.to ?? ctxPayload.OriginatingTo ?? ctxPayload.To;
  if (!to) return { status: "unsupported", reason: "missing_target" };
  const { outbound, message } = channelNamed(reply.channel as string);
  if (!message?.send?.text && !outbound?.sendText) return { status: "unsupported", reason: "missing_outbound_handler" };
  const replyToId = reply.replyToId === null ? null : (reply.replyToId ?? payload.replyToId ?? ctxPayload.ReplyToIdFull ?? ctxPayload.ReplyToId);
  const threadId = "threadId" in reply ? reply.threadId : ctxPayload.MessageThreadId;
  const needed: Fields = reply.requiredCapabilities ?? { text: true, media: mediaOf(payload).length > 0, replyTo: replyToId != null, thread: threadId != null, silent: reply.silent, messageSendingHooks: true };
  const declared = message?.durableFinal?.capabilities ?? outbound?.deliveryCapabilities?.durableFinal;
  const capability = Object.keys(needed).find((name) => needed[name] === true && declared?.[name] !== true);
  if (capability) return { status: "unsupported", reason: "capability_mismatch", capability };

  const results: Fields[] = [];
  try {
    await sendWithHooks(payload, { ...reply, to, replyToId, threadId, session: { key: ctxPayload.SessionKey } } as unknown as Delivery, results);
  } catch (error) {
    return { status: "failed", error, sentBeforeError: results.length > 0 };
  }
  const delivery = { messageIds: results.flatMap(({ messageId }) => (messageId ? [String(messageId)] : [])), visibleReplySent: results.length > 0 };
  return results.length > 0 ? { status: "handled_visible", delivery } : { status: "handled_no_send", reason: "no_visible_result", delivery };
}
