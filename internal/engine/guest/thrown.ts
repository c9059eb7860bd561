import { findingOf, warn } from "./findings.ts";
import { currentStack, rawStack } from "./stack.ts";

/** An exception as Go needs it to name the cause and find the line. */
export interface Thrown {
  text: string;
  name?: string;
  message?: string;
  stack?: string;
  classes?: string[];
  causes?: Thrown[];
  report?: unknown;
  code?: string;
  fix?: string;
  exitCode?: number;
  delivered?: boolean;
}

/** Bounds the causes of one error, at all depths together. */
const maxCauses = 20;

const tracedThrows: { stack?: string; value?: unknown }[] = [];

/** Notes where a throw is. The traced code assigns what it throws to `value`. */
export function traceThrow(): object {
  const trace = { stack: currentStack() };
  tracedThrows.push(trace);
  return trace;
}

export function describeThrown(value: unknown): Thrown {
  if (!(value instanceof Error)) {
    return { text: `the plugin threw ${show(value)}`, stack: tracedThrows.find((trace) => Object.is(trace.value, value))?.stack };
  }
  const finding = findingOf(value);
  const cause = value.cause instanceof Error ? ` (caused by ${String(value.cause)})` : "";
  return {
    text: finding?.message ?? `${value.name}: ${value.message}${cause}`,
    name: String(value.name),
    message: String(value.message),
    stack: rawStack(value),
    classes: classesOf(value),
    causes: causesOf(value, new Set([value])),
    report: Reflect.get(value, "openclawReport"),
    code: finding?.code,
    fix: finding?.fix,
    exitCode: finding?.exitCode,
    delivered: finding?.delivered,
  };
}

function classesOf(error: Error): string[] {
  const classes: string[] = [];
  for (let at = Object.getPrototypeOf(error) as object | null; at; at = Object.getPrototypeOf(at) as object | null) {
    classes.push(at.constructor.name);
  }
  return classes;
}

/** `seen` has the errors described so far, since causes may form a circle. */
function causesOf(error: Error, seen: Set<unknown>): Thrown[] {
  const causes: Thrown[] = [];
  try {
    const behind: unknown[] = error instanceof AggregateError ? [error.cause, ...(error.errors as unknown[])] : [error.cause];
    for (const [index, cause] of behind.entries()) {
      if (cause === undefined || cause === null || seen.has(cause)) continue;
      if (seen.size > maxCauses) return [...causes, { text: `${behind.length - index} more, not shown` }];
      seen.add(cause);
      if (cause instanceof Error) causes.push({ text: String(cause), stack: rawStack(cause), classes: classesOf(cause), causes: causesOf(cause, seen) });
      else causes.push({ text: show(cause) });
    }
  } catch {
    // A getter of the plugin's has thrown, which must not hide the error itself.
  }
  return causes;
}

export function warnUnhandled(reason: unknown): void {
  warnOfStray("unhandled-rejection", "a promise was rejected and nothing handles it", describeThrown(reason));
}

export function warnUncaught(error: unknown): void {
  warnOfStray("uncaught-exception", "a callback threw and nothing catches it", describeThrown(error));
}

function warnOfStray(code: string, what: string, exception: Thrown): void {
  if (!exception.delivered) warn({ code, message: `${what}: ${exception.text}`, thrown: exception.name, exception }, exception.stack);
}

function show(value: unknown): string {
  try {
    return JSON.stringify(value) ?? String(value);
  } catch {
    return "a value that is not an Error";
  }
}
