// What loading does in place of a side effect: it says so, and goes on if it can.
// A running plugin gets the real thing, or else an error at once.
import { type Finding, warn } from "../findings.ts";
import { isLive } from "../live/mode.ts";
import { unsupported } from "./unsupported.ts";

const fix = "Do this in a tool, a hook or a service. OpenClaw also loads a plugin just to read its metadata.";

export function noteWrite(action: string, path: string): void {
  if (!isLive) warn({ code: "write-while-loading", message: `the plugin tried to ${action} ${path} while loading; the change was kept in memory`, fix });
}

/** `action` is as in "connect to". */
export function noteNetwork(action: string, target: string): void {
  if (isLive) throw unsupported(`a socket to ${action} ${withoutSecrets(target)}`);
  warn({ code: "network-while-loading", message: `the plugin tried to ${action} ${withoutSecrets(target)} while loading; nothing was opened`, fix });
}

export function processFinding(action: string, target: string): Finding {
  if (isLive) throw unsupported(`a way to ${action} ${withoutSecrets(target)}`);
  return { code: "process-while-loading", message: `the plugin tried to ${action} ${withoutSecrets(target)} while loading, which is not allowed`, fix };
}

export function never(): Promise<never> {
  return new Promise(() => {});
}

/** Of a URL only the origin is shown, since webhooks and bot APIs keep their token in the path. */
function withoutSecrets(target: string): string {
  const [, scheme = "", rest] = /^([a-z][a-z\d+.-]*:\/\/)?(.*)$/is.exec(target.trim()) ?? [];
  if (!scheme) return rest.replace(/[?#].*/s, "").replace(/^[^/\\]*@/s, "");
  return scheme + rest.replace(/^[^/]*@/s, "").replace(/[/?#].*/s, "");
}
