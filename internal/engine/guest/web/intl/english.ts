// The services of Intl that we have in English alone.
import { refuseOptions } from "../../node/arguments.ts";
import { chosenLocale, isAmerican, languageOf, type Locales, LocaleService, option, refuseLocale } from "./locale.ts";

export class PluralRules extends LocaleService {
  #locale: string;
  #options?: object;

  constructor(locales?: Locales, options?: object) {
    super();
    this.#locale = chosenLocale(locales);
    this.#options = options;
  }

  select(count: number): string {
    if (languageOf(this.#locale) !== "en") refuseLocale("Intl.PluralRules", this.#locale);
    const { type: _, ...digits } = (this.#options ?? {}) as Record<string, unknown>;
    const written = Math.abs(count).toLocaleString("en-US", digits);
    if (option(this.#options, "type", ["cardinal", "ordinal"]) === "cardinal") return written === "1" ? "one" : "other";
    refuseOptions("Intl.PluralRules", digits, Object.keys(digits));
    const lastDigit = /^(?!.*(\.|1\d$)).*(\d)$/.exec(written)?.[2];
    return [undefined, "one", "two", "few"][Number(lastDigit)] ?? "other";
  }
}

export class ListFormat extends LocaleService {
  #locale: string;
  #type: "conjunction" | "disjunction" | "unit";
  #style: "long" | "short" | "narrow";

  constructor(locales?: Locales, options?: object) {
    super();
    this.#locale = chosenLocale(locales);
    this.#type = option(options, "type", ["conjunction", "disjunction", "unit"]);
    this.#style = option(options, "style", ["long", "short", "narrow"]);
  }

  format(list: Iterable<string> = []): string {
    if (!isAmerican(this.#locale)) refuseLocale("Intl.ListFormat", this.#locale);
    const items = [...list];
    if (items.some((item) => typeof item !== "string")) throw new TypeError("Iterable yielded a value which is not a string");
    const word = { conjunction: { long: "and", short: "&", narrow: "" }[this.#style], disjunction: "or", unit: "" }[this.#type];
    if (!word || items.length < 2) return items.join(this.#type === "unit" && this.#style === "narrow" ? " " : ", ");
    return items.length === 2 ? items.join(` ${word} `) : `${items.slice(0, -1).join(", ")}, ${word} ${items.at(-1)}`;
  }
}

export class RelativeTimeFormat extends LocaleService {
  #locale: string;
  #style: string;
  #numeric: string;

  constructor(locales?: Locales, options?: object) {
    super();
    this.#locale = chosenLocale(locales);
    this.#style = option(options, "style", ["long", "short", "narrow"]);
    this.#numeric = option(options, "numeric", ["always", "auto"]);
  }

  format(amount: number, units: string): string {
    if (!isAmerican(this.#locale) || this.#style !== "long") refuseLocale(`Intl.RelativeTimeFormat's ${this.#style} style`, this.#locale);
    const unit = option({ unit: units.replace(/s$/, "") }, "unit", ["second", "minute", "hour", "day", "week", "month", "quarter", "year"]);
    if (!Number.isFinite(Number(amount))) throw new RangeError(`Invalid value: ${amount}`);
    const names: Record<string, (string | undefined)[] | undefined> = {
      second: [undefined, "now"],
      minute: [undefined, "this minute"],
      hour: [undefined, "this hour"],
      day: ["yesterday", "today", "tomorrow"],
    };
    const name = (names[unit] ?? [`last ${unit}`, `this ${unit}`, `next ${unit}`])[Number(amount) + 1];
    if (name && this.#numeric === "auto") return name;
    const count = Math.abs(amount).toLocaleString("en-US");
    const span = `${count} ${unit}${count === "1" ? "" : "s"}`;
    return 1 / amount < 0 ? `${span} ago` : `in ${span}`;
  }
}
