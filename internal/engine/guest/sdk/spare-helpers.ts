// Helpers that share state with the rest of an installed SDK, and so are ours only where there is none.
export { AssistantMessageEventStream, createAssistantMessageEventStream } from "./message-stream.ts";
export { isRequestBodyLimitError, readJsonBodyWithLimit, readRequestBodyWithLimit, requestBodyErrorToText, RequestBodyLimitError } from "./request-body.ts";
export {
  applyBasicWebhookRequestGuards,
  beginWebhookRequestPipelineOrReject,
  createWebhookInFlightLimiter,
  isJsonContentType,
  readJsonWebhookBodyOrReject,
  readWebhookBodyOrReject,
  WEBHOOK_BODY_READ_DEFAULTS,
  WEBHOOK_IN_FLIGHT_DEFAULTS,
} from "./webhook-guards.ts";
