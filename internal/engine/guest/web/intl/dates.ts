import { chosenZone } from "../../language/zone.ts";
import { unsupported } from "../../node/unsupported.ts";
import { americanDateMethods, AmericanDates, type DateMethod } from "./american.ts";
import { conventionsOf } from "./conventions.ts";
import { chosenLocale, isAmerican, type Locales, LocaleService, refuseLocale } from "./locale.ts";

type Options = Intl.DateTimeFormatOptions;
type Instant = Date | number | undefined;

function completed(options?: Options): Options {
  const { hour, minute, second, timeZone = chosenZone } = options ?? {};
  // ICU does not pad minutes or seconds that stand alone.
  const alone = !hour && !minute !== !second && { [minute ? "minute" : "second"]: "numeric" };
  return { ...options, ...alone, timeZone };
}

/** ICU has patterns of its own for these, which the library lacks. */
function hasGaps({ weekday, year, month, day, hour, minute, second }: Options): boolean {
  const followsWeekday = year || month || day || (!hour && (minute || second));
  return Boolean((weekday && followsWeekday && !(month && day)) || (year && day && !month) || (hour && second && !minute));
}

/** The library lacks other calendars and digits, and the names that ICU gives to time zones. */
function checkOptions(options: Options): void {
  const { calendar = "gregory", numberingSystem = "latn", timeStyle, timeZone } = options;
  if (calendar !== "gregory" || numberingSystem !== "latn") throw unsupported("Intl.DateTimeFormat with another calendar or numbering system");
  if (hasGaps(options)) throw unsupported("a date format that skips a field, such as a weekday and a day without the month");
  const name = options.timeZoneName ?? (timeStyle === "full" ? "long" : timeStyle === "long" ? "short" : undefined);
  if (!name || name.endsWith("Offset")) return;
  const zone = new AmericanDates("en-US", { timeZone }).resolvedOptions().timeZone;
  const known = name === "short" ? /^(UTC|America\/(New_York|Chicago|Denver|Los_Angeles))$/.test(zone) : name === "long" && zone === "UTC";
  if (!known) throw unsupported(`the ${name} name of the time zone ${zone}`);
}

/** The library writes an offset of zero as a bare GMT, as ICU once did. */
function withZeroOffset(text: string, { timeZoneName }: Options = {}): string {
  return text.replace(/GMT(?![+-])/, timeZoneName === "longOffset" ? "GMT+00:00" : "GMT+0");
}

/** Outside en-US, only the default forms are served. */
function localize(instant: Instant, method: DateMethod, locale: string, { timeZone, ...others }: Options): string {
  const { date, time, joiner } = conventionsOf("formatting a date", locale);
  if (Object.values(others).some((value) => value !== undefined)) refuseLocale("formatting a date with options", locale);
  const numeric = "numeric";
  const fields = new AmericanDates("en-US", { timeZone, year: numeric, month: numeric, day: numeric, hour: numeric, minute: numeric, second: numeric, hourCycle: "h23" });
  const [M, D, Y, H, m, s] = fields.format(instant).split(/\D+/).map(Number);
  const values: Record<string, number | string> = { Y, M, D, H, m, s, h: H % 12 || 12, a: H < 12 ? "am" : "pm", A: H < 12 ? "a.m." : "p.m." };
  const pattern = { toLocaleString: date + joiner + time, toLocaleDateString: date, toLocaleTimeString: time }[method];
  return pattern.replace(/([a-z])\1?/gi, (field) => String(values[field[0]]).padStart(field.length, "0"));
}

export function formatDate(date: Date, method: DateMethod, locales: Locales, given?: Options): string {
  if (Number.isNaN(date.getTime())) return "Invalid Date";
  const options = completed(given);
  const locale = chosenLocale(locales);
  if (!isAmerican(locale)) return localize(date, method, locale, options);
  checkOptions(options);
  return withZeroOffset(americanDateMethods[method].call(date, locale, options), options);
}

export class DateTimeFormat extends LocaleService {
  #locale: string;
  #options: Options;
  #american: Intl.DateTimeFormat;

  constructor(locales?: Locales, options: Options = {}) {
    super();
    this.#locale = chosenLocale(locales);
    this.#options = completed(options);
    this.#american = new AmericanDates("en-US", this.#options);
  }

  get #checked(): Intl.DateTimeFormat {
    if (!isAmerican(this.#locale)) refuseLocale("this use of Intl.DateTimeFormat", this.#locale);
    checkOptions(this.#options);
    return this.#american;
  }

  get format(): (instant?: Instant) => string {
    if (isAmerican(this.#locale)) return (instant) => withZeroOffset(this.#checked.format(instant), this.#options);
    return (instant) => localize(instant, "toLocaleDateString", this.#locale, this.#options);
  }

  formatToParts(instant?: Instant): Intl.DateTimeFormatPart[] {
    return this.#checked.formatToParts(instant).map(({ type, value }) => ({ type, value: withZeroOffset(value, this.#options) }));
  }

  /** Programs call this for the time zone and the locale, which we know in any locale. The rest we know only in en-US. */
  resolvedOptions(): object {
    const resolved = { ...this.#american.resolvedOptions(), locale: this.#locale };
    const unknown = isAmerican(this.#locale) ? [] : Object.keys(resolved).filter((name) => name !== "locale" && name !== "timeZone");
    for (const name of unknown) Object.defineProperty(resolved, name, { get: () => this.#checked });
    return resolved;
  }
}
