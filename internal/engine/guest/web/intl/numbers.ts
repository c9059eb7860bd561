import { unsupported } from "../../node/unsupported.ts";
import { AmericanNumbers } from "./american.ts";
import { conventionsOf } from "./conventions.ts";
import { chosenLocale, isAmerican, type Locales, LocaleService, refuseLocale } from "./locale.ts";

type Options = Intl.NumberFormatOptions;

/** The library has signs and decimals for these. For others it falls back to the code, and ICU does not always. */
const knownCurrency = /^(AUD|BRL|CAD|CHF|CNY|CZK|DKK|EUR|GBP|HKD|ILS|INR|JPY|KRW|MXN|NOK|NZD|PLN|RUB|SEK|SGD|TRY|TWD|UAH|USD|VND|ZAR)$/i;

function lackingOption({ style, currency, currencyDisplay, unit, numberingSystem, roundingIncrement, roundingPriority }: Options): string | undefined {
  if (style === "currency" && !knownCurrency.test(currency ?? "")) return `currency ${currency}`;
  if (style === "currency" && currencyDisplay === "name") return "currency names";
  if (style === "unit" && unit?.includes("-per-")) return `unit ${unit}`;
  if ((numberingSystem ?? "latn") !== "latn") return "numberingSystem";
  if ((roundingIncrement ?? 1) !== 1 || (roundingPriority ?? "auto") !== "auto") return "roundingIncrement or roundingPriority";
  return undefined;
}

/** Rewrites the parts of an American number. */
function localize(parts: Intl.NumberFormatPart[], locale: string, options: Options): string {
  const { sample, ungrouped, percent, currency } = conventionsOf("formatting a number", locale);
  const { style = "decimal", notation = "standard", currencyDisplay = "symbol", currencySign = "standard", useGrouping } = options;
  const ownCurrency = currencyDisplay === "symbol" && currencySign === "standard" && currency?.[0] === options.currency?.toUpperCase();
  const pattern = { decimal: "#", percent, currency: ownCurrency ? currency?.[1] : undefined, unit: undefined }[style];
  const text = (type: string): string => parts.filter((part) => part.type === type).map(({ value }) => value).join("");
  if (!pattern || notation !== "standard" || text("nan")) refuseLocale("formatting this kind of number", locale);
  const tooShort = ungrouped && text("integer").length < 5 && useGrouping !== true && useGrouping !== "always";
  const groups = sample.startsWith("-12") ? /\B(?=(\d\d)*\d{3}$)/g : /\B(?=(\d{3})+$)/g;
  const integer = text("group") && !tooShort ? text("integer").replace(groups, sample.charAt(sample.length - 6)) : text("integer");
  const number = text("infinity") || integer + (text("decimal") && sample.at(-2)) + text("fraction");
  return text("plusSign") + (text("minusSign") && sample[0]) + pattern.replace("#", number);
}

export class NumberFormat extends LocaleService {
  #locale: string;
  #options: Options;
  #american: Intl.NumberFormat;

  constructor(locales?: Locales, options: Options = {}) {
    super();
    this.#locale = chosenLocale(locales);
    this.#options = { ...options };
    this.#american = new AmericanNumbers("en-US", options);
  }

  get #checked(): Intl.NumberFormat {
    const lacking = lackingOption(this.#options);
    if (lacking) throw unsupported(`Intl.NumberFormat with ${lacking}`);
    return this.#american;
  }

  get format(): (value: number | bigint) => string {
    return (value) => (isAmerican(this.#locale) ? this.#checked.format(value) : localize(this.#checked.formatToParts(value), this.#locale, this.#options));
  }

  formatToParts(value: number): Intl.NumberFormatPart[] {
    return isAmerican(this.#locale) ? this.#checked.formatToParts(value) : refuseLocale("Intl.NumberFormat's formatToParts", this.#locale);
  }

  resolvedOptions(): object {
    if (!isAmerican(this.#locale)) conventionsOf("Intl.NumberFormat", this.#locale);
    return { ...this.#checked.resolvedOptions(), locale: this.#locale };
  }
}
