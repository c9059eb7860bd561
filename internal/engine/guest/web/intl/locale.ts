import { call } from "../../bridge.ts";
import { unsupported } from "../../node/unsupported.ts";

export type Locales = string | Iterable<string> | undefined;

let systemLocale: string | undefined;

function canonical(given: unknown): string {
  if (given === null || (typeof given !== "string" && typeof given !== "object")) throw new TypeError("Language ID should be string or object.");
  const [whole, language, script = "", region = "", rest] = /^([a-z]{2,3}|[a-z]{5,8})(-[a-z]{4}\b)?(-[a-z]{2}\b|-\d{3}\b)?((?:-[a-z\d]{1,8})*)$/.exec(String(given).toLowerCase()) ?? [];
  if (!whole) throw new RangeError("Incorrect locale information provided");
  return language + script.slice(0, 2).toUpperCase() + script.slice(2) + region.toUpperCase() + rest;
}

export function localeList(locales: Locales): string[] {
  return [...new Set(Array.from(typeof locales === "string" ? [locales] : (locales ?? []), canonical))];
}

/** The locale that is asked for. Whoever has no data for it must refuse, not go on to the next one, which Node might not. */
export function chosenLocale(locales: Locales): string {
  return (locales !== undefined && localeList(locales)[0]) || (systemLocale ??= call<string>("intl.locale"));
}

/** The language of a locale that has no more than a script and a region, since anything further may change the rules. */
export function languageOf(locale: string): string {
  return /^([a-z]+)(-[A-Z][a-z]{3})?(-[A-Z\d]{2,3})?$/.exec(locale)?.[1] ?? "";
}

export function isAmerican(locale: string): boolean {
  return locale === "en-US" || locale === "en";
}

export function refuseLocale(what: string, locale: string): never {
  throw unsupported(`${what} in the locale ${locale}`);
}

export function option<Value extends string>(options: object | undefined, name: string, values: readonly Value[]): Value {
  const value = String(Reflect.get(options ?? {}, name) ?? values[0]) as Value;
  if (!values.includes(value)) throw new RangeError(`Value ${value} out of range for Intl options property ${name}`);
  return value;
}

/** What every constructor of Intl has. */
export class LocaleService {
  static supportedLocalesOf(locales: Locales): string[] {
    return localeList(locales).map((locale) => (languageOf(locale) === "en" ? locale : refuseLocale("Intl's supportedLocalesOf", locale)));
  }
}
