// QuickJS turns a local time into an instant by the offset that holds at that time in UTC, which is wrong near a clock change.
// So all that is local is done here, with the engine's arithmetic in UTC and Go's time zones.
import { readDate } from "./date-text.ts";
import { instantOf, periodAt } from "./zone.ts";

const fields = ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"] as const;

export function localDates(NativeDate: DateConstructor): DateConstructor {
  const { prototype, UTC } = NativeDate;
  const { getTime, setTime, toUTCString } = prototype;

  /** A date whose fields in UTC are the local ones of another. */
  function shifted(date: Date): Date {
    const time = getTime.call(date);
    return new NativeDate(time + periodAt(time).offset);
  }

  function parse(text: unknown): number {
    const read = readDate(`${text as string}`);
    if (!read) return NaN;
    const clock = UTC(1970, 0, 1, ...read.time) + new NativeDate(0).setUTCFullYear(...read.day);
    return getTime.call(new NativeDate(read.offset === undefined ? instantOf(clock) : clock - read.offset));
  }

  function timeOf(args: unknown[]): unknown {
    if (args.length > 1) return instantOf(UTC(...(args as [number])));
    const [value] = args;
    const primitive = Object(value) === value && !(value instanceof NativeDate) ? toPrimitive(value as object) : value;
    return typeof primitive === "string" ? parse(primitive) : primitive;
  }

  function written(date: Date, ...wanted: ("day" | "clock")[]): string {
    const [weekday, dayOfMonth, month, year, clock] = toUTCString.call(shifted(date)).split(/,? /);
    if (!clock) return "Invalid Date";
    const parts = { day: `${weekday} ${month} ${dayOfMonth} ${year}`, clock: `${clock} ${zoneText(getTime.call(date))}` };
    return wanted.map((part) => parts[part]).join(" ");
  }

  function replace(name: string, method: (date: Date, args: [number]) => unknown): void {
    function replacement(this: Date, ...args: [number]): unknown {
      return method(this, args);
    }
    const { length } = Reflect.get(prototype, name) as () => unknown;
    Reflect.set(prototype, name, Object.defineProperties(replacement, { name: { value: name }, length: { value: length } }));
  }

  for (const field of [...fields, "Day"] as const) {
    const get = prototype[`getUTC${field}`];
    replace(`get${field}`, (date) => get.call(shifted(date)));
  }
  for (const field of fields) {
    const set = prototype[`setUTC${field}`];
    replace(`set${field}`, (date, args) => setTime.call(date, instantOf(set.apply(shifted(date), args))));
  }
  replace("getYear", (date) => date.getFullYear() - 1900);
  replace("setYear", (date, [year]) => date.setFullYear(year > -1 && year < 100 ? Math.trunc(year) + 1900 : year));
  replace("getTimezoneOffset", (date) => Math.trunc(-periodAt(getTime.call(date)).offset / 60_000) + 0);
  replace("toString", (date) => written(date, "day", "clock"));
  replace("toDateString", (date) => written(date, "day"));
  replace("toTimeString", (date) => written(date, "clock"));
  NativeDate.parse = parse;

  prototype.constructor = new Proxy(NativeDate, {
    construct: (_, args, target): object => Reflect.construct(NativeDate, args.length > 0 ? [timeOf(args)] : args, target) as object,
    apply: (): string => written(new NativeDate(), "day", "clock"),
  });
  return prototype.constructor as DateConstructor;
}

/** Node has ICU's name for each zone. We give the offset, as ICU does for a zone that it has no name for. */
function zoneText(instant: number): string {
  const { abbreviation, offset } = periodAt(instant);
  const minutes = Math.trunc(Math.abs(offset) / 60_000);
  const digits = [Math.trunc(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0"));
  const sign = offset < 0 ? "GMT-" : "GMT+";
  return `${sign}${digits.join("")} (${abbreviation === "UTC" ? "Coordinated Universal Time" : sign + digits.join(":")})`;
}

function toPrimitive(value: object): unknown {
  const convert = Reflect.get(value, Symbol.toPrimitive) as ((hint: string) => unknown) | undefined;
  // Date's own method is the ordinary conversion, and takes any object.
  return convert ? convert.call(value, "default") : Date.prototype[Symbol.toPrimitive].call(value, "number");
}
