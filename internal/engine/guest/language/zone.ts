// The local time zone. As in Node, assigning to process.env.TZ changes it.
import { call } from "../bridge.ts";

interface Period {
  abbreviation: string;
  /** What local time is ahead of UTC, in milliseconds. */
  offset: number;
  from: number | null;
  until: number | null;
}

const day = 86_400_000;
const lastInstant = 100_000_000 * day;

export let chosenZone: string | undefined;
let recent: Period[] = [];

export function chooseZone(name: string | undefined): void {
  [chosenZone, recent] = [name, []];
}

export function periodAt(instant: number): Period {
  if (!(Math.abs(instant) <= lastInstant + 2 * day)) return { abbreviation: "", offset: NaN, from: null, until: null };
  for (const period of recent) if (instant >= (period.from ?? -Infinity) && instant < (period.until ?? Infinity)) return period;
  recent = [call<Period>("zone.period", { name: chosenZone, instant }), ...recent.slice(0, 7)];
  return recent[0];
}

/** A local time that is skipped or repeated takes the offset from before the change. */
export function instantOf(local: number): number {
  const before = periodAt(local - day).offset;
  const after = periodAt(local + day).offset;
  const isAfter = before !== after && periodAt(local - before).offset !== before && periodAt(local - after).offset === after;
  return local - (isAfter ? after : before);
}
