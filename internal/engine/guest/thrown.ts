import { findingOf, warn } from "./findings.ts";
import { currentStack, rawStack } from "./stack.ts";

/** An exception as Go needs it to name the cause and find the line. */
export interface Thrown {
  text: string;
  name?: string;
  message?: string;
  stack?: string;
  classes?: string[];
  report?: unknown;
  code?: string;
  fix?: string;
  exitCode?: number;
  delivered?: boolean;
}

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
  const classes: string[] = [];
  for (let at = Object.getPrototypeOf(value) as object | null; at; at = Object.getPrototypeOf(at) as object | null) {
    classes.push(at.constructor.name);
  }
  const finding = findingOf(value);
  const cause = value.cause instanceof Error ? ` (caused by ${String(value.cause)})` : "";
  return {
    text: finding?.message ?? `${value.name}: ${value.message}${cause}`,
    name: String(value.name),
    message: String(value.message),
    stack: rawStack(value),
    classes,
    report: Reflect.get(value, "openclawReport"),
    code: finding?.code,
    fix: finding?.fix,
    exitCode: finding?.exitCode,
    delivered: finding?.delivered,
  };
}

export function warnUnhandled(reason: unknown): void {
  const { text, name, stack, delivered } = describeThrown(reason);
  if (!delivered) warn({ code: "unhandled-rejection", message: `a promise was rejected and nothing handles it: ${text}`, thrown: name }, stack);
}

export function warnUncaught(error: unknown): void {
  const { text, name, stack, delivered } = describeThrown(error);
  if (!delivered) warn({ code: "uncaught-exception", message: `a callback threw and nothing catches it: ${text}`, thrown: name }, stack);
}

function show(value: unknown): string {
  try {
    return JSON.stringify(value) ?? String(value);
  } catch {
    return "a value that is not an Error";
  }
}
