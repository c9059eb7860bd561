import { defineLazily } from "../../lazy.ts";
import { unsupported } from "../../node/unsupported.ts";
import { Collator } from "./collator.ts";
import { DateTimeFormat } from "./dates.ts";
import { ListFormat, PluralRules, RelativeTimeFormat } from "./english.ts";
import { localeList, LocaleService } from "./locale.ts";
import { NumberFormat } from "./numbers.ts";
import { Segmenter } from "./segmenter.ts";

type Service = new () => object;

function refusing(name: string): () => never {
  return function (): never {
    throw unsupported(name);
  };
}

/** Adds the methods that we lack. Such a service can be constructed, as many are at load, and refuses when it is used. */
function completed(name: string, service: Service, lacking: string[]): Service {
  Object.defineProperty(service.prototype, Symbol.toStringTag, { value: `Intl.${name}`, configurable: true });
  for (const method of lacking) Object.defineProperty(service.prototype, method, { value: refusing(`Intl.${name}'s ${method}`), writable: true, configurable: true });
  return service;
}

/** The three oldest services can be called without `new`. */
function callable(service: Service): Service {
  return new Proxy(service, { apply: (target, _, args): object => Reflect.construct(target, args) as object });
}

const ranges = ["formatRange", "formatRangeToParts"];
const details = ["formatToParts", "resolvedOptions"];

export const intl = { [Symbol.toStringTag]: "Intl" };

defineLazily(intl, {
  Collator: () => callable(completed("Collator", Collator, [])),
  DateTimeFormat: () => callable(completed("DateTimeFormat", DateTimeFormat, ranges)),
  NumberFormat: () => callable(completed("NumberFormat", NumberFormat, ranges)),
  ListFormat: () => completed("ListFormat", ListFormat, details),
  PluralRules: () => completed("PluralRules", PluralRules, ["selectRange", "resolvedOptions"]),
  RelativeTimeFormat: () => completed("RelativeTimeFormat", RelativeTimeFormat, details),
  Segmenter: () => completed("Segmenter", Segmenter, ["resolvedOptions"]),
  DisplayNames: () => completed("DisplayNames", class extends LocaleService {}, ["of", "resolvedOptions"]),
  DurationFormat: () => completed("DurationFormat", class extends LocaleService {}, ["format", ...details]),
  Locale: () => refusing("Intl.Locale"),
  getCanonicalLocales: () => localeList,
  supportedValuesOf: () => refusing("Intl.supportedValuesOf"),
});
