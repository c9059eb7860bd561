import { call } from "../bridge.ts";

type Log = (message: unknown) => void;

let isVerbose: boolean | undefined;

export function shouldLogVerbose(): boolean {
  return (isVerbose ??= call<boolean>("engine.isVerbose"));
}

/** Logs go to the console. As on the host, debug lines are dropped unless it is verbose. */
export function createLogger(): Record<"info" | "warn" | "error" | "debug", Log> {
  const print: Log = (message) => call("print", `[plugins] ${String(message)}\n`);
  const debug: Log = (message) => void (shouldLogVerbose() && call("print", `[debug] ${String(message)}\n`));
  return { info: print, warn: print, error: print, debug };
}
