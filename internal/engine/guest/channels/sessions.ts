import { callService } from "../live/services.ts";

interface Session {
  sessionKey: string;
  createIfMissing?: boolean;
}

export function readSessionUpdatedAt({ sessionKey }: Session): number | undefined {
  return callService("channels.sessionUpdatedAt", sessionKey) as number | undefined;
}

/** A session that a channel has recorded gets no session_start. */
export function recordSession({ sessionKey, createIfMissing }: Session): null {
  if (createIfMissing !== false) callService("channels.recordSession", sessionKey);
  return null;
}

export function recordInboundSession(params: Session & { trackSessionMetaTask?(task: Promise<unknown>): void }): void {
  recordSession(params);
  params.trackSessionMetaTask?.(Promise.resolve());
}
