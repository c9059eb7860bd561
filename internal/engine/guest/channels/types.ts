// The parts of the SDK's types that the host script uses.
import type { Fields } from "../plugin/metadata.ts";

export interface Payload extends Fields {
  text?: string;
  mediaUrl?: string;
  mediaUrls?: string[];
  replyToId?: string | null;
}

export type Send = (context: Fields) => Promise<Fields>;

export interface Outbound {
  textChunkLimit?: number;
  chunkerMode?: string;
  chunker?: ((text: string, limit: number, options?: Fields) => string[]) | null;
  sanitizeText?(params: Fields): string;
  normalizePayload?(params: Fields): Payload | null;
  deliveryCapabilities?: { durableFinal?: Fields };
  sendText?: Send;
  sendMedia?: Send;
  sendPayload?: Send;
}

type Ask<Answer> = (account: Fields, cfg: Fields) => Answer | Promise<Answer>;

export interface Channel {
  id: string;
  meta?: { label?: string };
  config: {
    listAccountIds(cfg: Fields): string[];
    resolveAccount(cfg: Fields, accountId: string): Fields;
    defaultAccountId?(cfg: Fields): string;
    describeAccount?(account: Fields, cfg: Fields): Fields;
    isEnabled?: Ask<boolean>;
    isConfigured?: Ask<boolean>;
    isLinked?: Ask<string>;
  };
  status?: { defaultRuntime?: Fields };
  gateway?: { startAccount?(context: Fields): unknown; stopAccount?(context: Fields): unknown };
  outbound?: Outbound;
  message?: { send?: { text?: Send; media?: Send; payload?: Send }; durableFinal?: { capabilities?: Fields } };
  pairing?: {
    idLabel?: string;
    normalizeAllowEntry?(entry: string): string;
    resolveApprovalStoreEntry?(request: Fields): string | null;
    notifyApproval?(params: Fields): unknown;
  };
}
