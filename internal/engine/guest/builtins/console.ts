import { now } from "../node/event-loop.ts";
import { type Output, stderr, stdout } from "../node/stdio.ts";
import { format, inspect } from "./util.ts";

type Method = (...args: never[]) => void;

/** Plain text and numbers, which is most logging, need no inspector. */
function textOf(args: unknown[]): string {
  const isPlain = args.every((arg) => (typeof arg === "string" ? args.length === 1 || !arg.includes("%") : typeof arg === "number" && arg !== 0));
  return isPlain ? args.join(" ") : format(...args);
}

function methodsFor(out: () => Output, errors: () => Output): Record<string, Method> {
  const counts = new Map<string, number>();
  const starts = new Map<string, number>();
  let indent = "";
  const printer = (output: () => Output) => (...args: unknown[]): void => {
    output().write(`${indent}${textOf(args).replaceAll("\n", `\n${indent}`)}\n`);
  };
  const [log, error] = [printer(out), printer(errors)];
  const group = (...label: unknown[]): void => {
    if (label.length > 0) log(...label);
    indent += "  ";
  };
  const timeLog = (label = "default", ...data: unknown[]): void => {
    const start = starts.get(label);
    if (start !== undefined) log(`${label}: ${(now() - start).toFixed(3)}ms`, ...data);
  };
  const ignore = (): void => {};
  return {
    log, info: log, debug: log, dirxml: log, error, warn: error, group, groupCollapsed: group, timeLog,
    clear: ignore, profile: ignore, profileEnd: ignore, timeStamp: ignore,
    table: (data: unknown) => log(data),
    dir: (value: unknown, options?: object) => log(inspect(value, { customInspect: false, ...options })),
    trace: (...args: unknown[]) => error(args.length > 0 ? `Trace: ${textOf(args)}` : "Trace"),
    assert: (holds: unknown, ...args: unknown[]) => void (holds || error(args.length > 0 ? `Assertion failed: ${textOf(args)}` : "Assertion failed")),
    groupEnd: () => void (indent = indent.slice(2)),
    count: (label = "default") => log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
    countReset: (label = "default") => void counts.delete(label),
    time: (label = "default") => void starts.set(label, now()),
    timeEnd(label = "default"): void {
      timeLog(label);
      starts.delete(label);
    },
  };
}

class Console {
  constructor(streams: Output | { stdout: Output; stderr?: Output }, errors?: Output) {
    const given = "write" in streams ? { stdout: streams, stderr: errors } : streams;
    Object.assign(this, methodsFor(() => given.stdout, () => given.stderr ?? given.stdout));
  }
}

export default Object.assign(Object.create(Console.prototype) as object, methodsFor(() => stdout, () => stderr), { Console });
