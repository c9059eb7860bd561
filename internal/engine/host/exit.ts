import { warnAndRefuse } from "./findings.ts";

function refuseExit(how: string): never {
  const fix = "Throw an error instead. A plugin shares its process with the gateway and every other plugin.";
  throw warnAndRefuse({ code: "process-exit", message: `the plugin called process.${how} while loading`, fix });
}

/** What `process` offers in place of ending, on any engine. */
export const exits = {
  exit: (code?: unknown): never => refuseExit(`exit(${String(code ?? "")})`),
  abort: (): never => refuseExit("abort()"),
};
