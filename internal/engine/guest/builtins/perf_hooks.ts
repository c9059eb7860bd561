import { codedError } from "../node/errors.ts";
import { now } from "../node/event-loop.ts";
import { completed } from "../node/shape.ts";

interface Entry {
  name: string;
  entryType: string;
  startTime: number;
  duration: number;
  detail: unknown;
}

type Moment = string | number | undefined;

let entries: Entry[] = [];

function record(entry: Entry): Entry {
  entries.push(entry);
  return entry;
}

function find(name?: string, type?: string): Entry[] {
  const found = entries.filter((entry) => entry.name === (name ?? entry.name) && entry.entryType === (type ?? entry.entryType));
  return found.sort((a, b) => a.startTime - b.startTime);
}

function clear(name: string | undefined, type: string): void {
  const cleared = new Set(find(name, type));
  entries = entries.filter((entry) => !cleared.has(entry));
}

function timeOf(moment: Moment): number | undefined {
  if (typeof moment !== "string") return moment;
  const mark = find(moment, "mark").at(-1);
  if (!mark) throw codedError("ERR_INVALID_PERFORMANCE_MARK", `The "${moment}" performance mark has not been set`, SyntaxError);
  return mark.startTime;
}

function measure(name: string, from?: string | { start?: Moment; end?: Moment; duration?: number; detail?: unknown }, to?: string): Entry {
  const options = typeof from === "object" ? from : { start: from, end: to };
  const [start, end] = [timeOf(options.start), timeOf(options.end)];
  const startTime = start ?? (end !== undefined && options.duration !== undefined ? end - options.duration : 0);
  return record({ name, entryType: "measure", startTime, duration: options.duration ?? (end ?? now()) - startTime, detail: options.detail ?? null });
}

export const performance = completed(
  {
    timeOrigin: Date.now() - now(),
    now,
    measure,
    mark: (name: string, options?: { startTime?: number; detail?: unknown }): Entry =>
      record({ name, entryType: "mark", startTime: options?.startTime ?? now(), duration: 0, detail: options?.detail ?? null }),
    getEntries: (): Entry[] => find(),
    getEntriesByName: find,
    getEntriesByType: (type: string): Entry[] => find(undefined, type),
    clearMarks: (name?: string): void => clear(name, "mark"),
    clearMeasures: (name?: string): void => clear(name, "measure"),
  },
  { functions: "eventLoopUtilization timerify markResourceTiming clearResourceTimings setResourceTimingBufferSize", opaque: "nodeTiming" },
  "performance",
);
