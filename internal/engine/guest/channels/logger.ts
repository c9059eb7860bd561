import { callService } from "../live/services.ts";
import { shouldLogVerbose } from "../plugin/logger.ts";
import type { Fields } from "../plugin/metadata.ts";

type Log = (message: unknown) => void;

/** Writes to the gateway's log. As on the host, it drops what is below info unless it is verbose. */
export function createSubsystemLogger(subsystem: string): Fields & Record<"info" | "warn" | "error", Log> {
  const at = (level: string): Log => (message) => void callService("channels.log", level, `[${subsystem}] ${String(message)}`);
  return {
    subsystem,
    isEnabled: (level: string) => level !== "trace" && (level !== "debug" || shouldLogVerbose()),
    trace(): void {},
    debug: (message: unknown): void => void (shouldLogVerbose() && at("debug")(message)),
    info: at("info"),
    warn: at("warn"),
    error: at("error"),
    fatal: at("error"),
    raw: at("info"),
    child: (name: string) => createSubsystemLogger(`${subsystem}/${name}`),
  };
}
