import { call } from "./bridge.ts";
import { currentStack } from "./stack.ts";

export interface Finding {
  /** A stable diagnostic code. */
  code: string;
  message: string;
  fix?: string;
  /** Names what the plugin used without getting the real thing, which makes the result approximate. */
  standIn?: string;
  /** The name of the exception that it is about. */
  thrown?: string;
  /** The error that nothing handled, as `describeThrown` gives it. */
  exception?: object;
  /** Set for process.exit, and `delivered` if a call has already failed with it. */
  exitCode?: number;
  delivered?: boolean;
}

const findingOfError = new WeakMap<object, Finding>();

/** Records a warning at the plugin's current line, and lets the plugin go on. */
export function warn(finding: Finding, stack: unknown = currentStack()): void {
  call("finding", { ...finding, stack: String(stack) });
}

/** An error about the plugin that is reported under its own code if the plugin does not catch it. */
export function refusal(finding: Finding, errorClass: ErrorConstructor = Error): Error {
  return explained(new errorClass(finding.message), finding);
}

/** Makes a refusal of an error that is not ours. */
export function explained(error: Error, finding: Finding): Error {
  findingOfError.set(error, finding);
  return error;
}

/** Like `refusal`, and also a warning, so that catching the error does not hide it. */
export function warnAndRefuse(finding: Finding): Error {
  warn(finding);
  return refusal(finding);
}

export function findingOf(error: object): Finding | undefined {
  return findingOfError.get(error);
}
