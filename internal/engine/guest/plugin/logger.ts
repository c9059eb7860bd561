import { call } from "../bridge.ts";

type Log = (message: unknown) => void;

/** Logs go to the console. As on the host by default, debug lines are dropped. */
export function createLogger(): Record<"info" | "warn" | "error" | "debug", Log> {
  const print: Log = (message) => call("print", `[plugins] ${String(message)}\n`);
  return { info: print, warn: print, error: print, debug(): void {} };
}
