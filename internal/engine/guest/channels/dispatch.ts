// Where every way in ends: Go runs the turn, and its replies go to the channel's dispatcher.
import { callService } from "../live/services.ts";
import type { Fields } from "../plugin/metadata.ts";
import { hooksSettled } from "./hook-runner.ts";
import type { Payload } from "./types.ts";

interface Receipt {
  counts?: { final?: { delivered: number; failedAfterSend: number } };
  hasPendingDelivery?: boolean;
}

interface Dispatch {
  ctx: Fields;
  dispatcher: {
    sendToolResult(payload: Payload): boolean;
    sendBlockReply(payload: Payload): boolean;
    sendFinalReply(payload: Payload): boolean;
    waitForIdle?(): Promise<Receipt | undefined>;
    getQueuedCounts?(): Fields;
  };
  replyOptions?: {
    onReplyStart?(): unknown;
    onAgentRunStart?(runId: string): void;
    onTypingCleanup?(): void;
    turnAdoptionLifecycle?: { onAdopted?(): unknown };
  };
}

export async function dispatchReplyFromConfig({ ctx, dispatcher, replyOptions = {} }: Dispatch): Promise<Fields> {
  let queued = 0;
  let delivered = 0;
  const channel = {
    async start(runId: string): Promise<void> {
      replyOptions.onAgentRunStart?.(runId);
      await replyOptions.onReplyStart?.();
    },
    /** Tells whether the reply reached the user, as far as the dispatcher knows. */
    async deliver(payload: Payload, kind: string): Promise<boolean> {
      if (kind !== "final") {
        dispatcher[kind === "tool" ? "sendToolResult" : "sendBlockReply"](payload);
        return true;
      }
      // The channel's own filter has the last word.
      if (!dispatcher.sendFinalReply(payload)) return true;
      queued++;
      const receipt = await dispatcher.waitForIdle?.();
      await hooksSettled();
      const final = receipt?.counts?.final;
      if (!final || receipt?.hasPendingDelivery) return true;
      const before = delivered;
      delivered = final.delivered + final.failedAfterSend;
      return delivered > before;
    },
  };
  // From here on the channel's queue need not deliver the message again.
  await replyOptions.turnAdoptionLifecycle?.onAdopted?.();
  try {
    await callService("channels.turn", ctx, channel);
  } finally {
    replyOptions.onTypingCleanup?.();
  }
  return { queuedFinal: queued > 0, counts: dispatcher.getQueuedCounts?.() ?? { tool: 0, block: 0, final: queued } };
}
