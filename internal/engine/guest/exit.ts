import { call } from "./bridge.ts";
import { type Finding, refusal, warnAndRefuse } from "./findings.ts";
import { isLive } from "./live/mode.ts";
import { describeThrown } from "./thrown.ts";

const abortedCode = 134;

function refuseExit(how: string, exitCode: number): never {
  const fix = "Throw an error instead. A plugin shares its process with the gateway and every other plugin.";
  if (!isLive) throw warnAndRefuse({ code: "process-exit", message: `the plugin called process.${how} while loading`, fix });
  const finding: Finding = { code: "process-exit", message: `the plugin called process.${how}, which would end OpenClaw`, fix, exitCode };
  const error = refusal(finding);
  finding.delivered = call<boolean>("exiting", describeThrown(error));
  throw error;
}

/** The code that the process would end with now. */
function exitCode(): number {
  return Math.trunc(Number((Reflect.get(globalThis, "process") as { exitCode?: unknown }).exitCode)) || 0;
}

/** What `process` offers in place of ending, on any engine. */
export const exits = {
  exit: (code?: unknown): never => refuseExit(`exit(${String(code ?? "")})`, code == null ? exitCode() : Math.trunc(Number(code)) || 0),
  abort: (): never => refuseExit("abort()", abortedCode),
};
