// What runs in place of the SDK's functions that reach into the host. bundle/seam.go lists the same names.
import { hostConfig } from "../plugin/host-config.ts";

export { dispatchReplyFromConfig, dispatchReplyFromConfig as dispatchLowLevelChannelReplyFromConfig } from "./dispatch.ts";
export { getGlobalHookRunner, hasGlobalHooks } from "./hook-runner.ts";
export { shouldLogVerbose } from "../plugin/logger.ts";
export { createSubsystemLogger } from "./logger.ts";
export {
  deliverInboundReply as deliverInboundReplyWithMessageSendContext,
  deliverInboundReply as deliverInboundReplyWithMessageSendContextCore,
  deliverPayloads as deliverOutboundPayloads,
  deliverPayloads as deliverOutboundPayloadsInternal,
  deliverPayloads as deliverStructuredOutboundPayloadsInternal,
} from "./outbound.ts";
export {
  addChannelAllowFromStoreEntry,
  issuePairingChallenge,
  readAllowFrom as readChannelAllowFromStore,
  readAllowFrom as readChannelAllowFromStoreSync,
  removeChannelAllowFromStoreEntry,
  upsertChannelPairingRequest,
} from "./pairing.ts";
export { loadChannelOutboundAdapter, registrySnapshot as getActivePluginChannelRegistrySnapshotFromState } from "./registered.ts";
export { registerPluginHttpRoute } from "./routes.ts";
export {
  readSessionUpdatedAt,
  readSessionUpdatedAt as readSessionUpdatedAtCore,
  recordInboundSession,
  recordSession as recordInboundSessionMeta,
  recordSession as updateSessionLastRoute,
} from "./sessions.ts";

export function getRuntimeConfigSnapshot(): unknown {
  return hostConfig();
}

/** No delivery outlasts a restart here, so none is ever owed a notice. */
export function deliverPendingDeliveryNotice(): void {}

/** The turn takes the session's history from its own store. */
export function mergeSessionTranscriptContext(): void {}

/** The SDK would load one of the host's own channels, which is not running. */
export function getBundledChannelPlugin(): void {}
