import { record } from "../plugin/api.ts";

export function registerSessionDiscussionProvider(provider: unknown): void {
  record("registerSessionDiscussionProvider", [provider]);
}
