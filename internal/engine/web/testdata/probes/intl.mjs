import { all, each, table } from "./lib/table.mjs";

const currencies = { "en-GB": "GBP", "en-AU": "AUD", "en-CA": "CAD", "en-IE": "EUR", "en-IN": "INR", "en-NZ": "NZD", "en-SG": "SGD", "cs-CZ": "CZK", "da-DK": "DKK", "de-DE": "EUR", "es-ES": "EUR", "es-MX": "MXN", "fr-FR": "EUR", "it-IT": "EUR", "ja-JP": "JPY", "nb-NO": "", "nl-NL": "", "pl-PL": "PLN", "pt-BR": "BRL", "ru-RU": "RUB", "sv-SE": "SEK", "tr-TR": "TRY", "uk-UA": "UAH", "zh-CN": "CNY" };
const locales = [...Object.keys(currencies), ..."cs da de es fr it ja nb nl pl pt ru sv tr uk zh".split(" ")];
const numbers = [0, -0.5, 1234, -12345.6789, 123456789, Infinity];
const instants = [new Date("2001-03-04T00:06:07Z"), new Date("2024-07-25T17:00:00Z")];
const line = (values, format) => each(values, format).join(" | ");

export default table({
  american: () => each([undefined, { maximumFractionDigits: 0 }, { minimumFractionDigits: 2 }, { style: "percent" }, { notation: "compact" }, { notation: "compact", compactDisplay: "long" }, { useGrouping: false }, { style: "unit", unit: "megabyte" }, { maximumSignificantDigits: 2, signDisplay: "always" }], (options) => line([...numbers, NaN, 10n ** 21n], (number) => number.toLocaleString(undefined, options))),
  americanMoney: () => each("AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD ILS INR JPY KRW MXN NOK NZD PLN RUB SEK SGD TRY TWD UAH USD VND ZAR".split(" "), (currency) => line(["symbol", "narrowSymbol", "code"], (currencyDisplay) => Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).format(-1234.5))),
  numbers: () => each(locales, (locale) => line([{}, { style: "percent" }, { useGrouping: true, signDisplay: "always" }], (options) => line(numbers, (number) => number.toLocaleString(locale, options)))),
  money: () => Object.entries(currencies).filter(([, currency]) => currency).map(([locale, currency]) => line([1234.5, -1234567], new Intl.NumberFormat(locale, { style: "currency", currency }).format)),
  dates: () => each([undefined, ...locales], (locale) => line(instants, (date) => [date.toLocaleString(locale), date.toLocaleDateString(locale, { timeZone: "Asia/Tokyo" }), date.toLocaleTimeString(locale), new Intl.DateTimeFormat(locale).format(date)].join(" | "))),
  americanDates: () => each([{ dateStyle: "full" }, { dateStyle: "medium", timeStyle: "short" }, { timeStyle: "full" }, { month: "short", day: "numeric" }, { weekday: "long" }, { hour: "2-digit", minute: "2-digit", hour12: false }, { hour: "numeric", hourCycle: "h23" }, { timeZone: "Asia/Kolkata", timeZoneName: "longOffset" }, { timeZoneName: "shortOffset" }, { timeZoneName: "longOffset" }], (options) => line(instants, (date) => date.toLocaleString("en-US", options))),
  zoneNames: () => each(["UTC", "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"], (timeZone) => line(instants, (date) => date.toLocaleTimeString("en", { timeZone, timeZoneName: "short" }))),
  parts: () => new Intl.DateTimeFormat("en", { year: "numeric", month: "2-digit", hourCycle: "h23" }).formatToParts(instants[0]),
  resolved: () => [Intl.DateTimeFormat().resolvedOptions(), new Intl.DateTimeFormat("de", { timeZone: "europe/berlin" }).resolvedOptions().timeZone],
  invalid: () => all(() => new Intl.DateTimeFormat("en", { timeZone: "Nowhere" }), () => new Date(NaN).toLocaleDateString(), () => new Intl.NumberFormat("en", { style: "currency" }), () => (1).toLocaleString("en_US")),
  lists: () => [[1234, null, instants[0]].toLocaleString("de"), Uint16Array.of(1234).toLocaleString()],
  plurals: () => each([undefined, { type: "ordinal" }, { minimumFractionDigits: 1 }], (options) => line([0, 1, -1, 1.5, 2, 3, 11, 22, 113, 1001], (count) => new Intl.PluralRules("en", options).select(count))),
  listFormat: () => each(["conjunction", "disjunction", "unit"], (type) => line(["long", "short", "narrow"], (style) => line(["", "a", "ab", "abc"], (items) => new Intl.ListFormat("en", { type, style }).format([...items])))),
  relative: () => each(["second", "minute", "hours", "day", "week", "month", "quarter", "year", "eon"], (unit) => line(["always", "auto"], (numeric) => line([-1, -0, 0, 1, 1500.5], (amount) => new Intl.RelativeTimeFormat("en", { numeric }).format(amount, unit)))),
  graphemes: () => [[...new Intl.Segmenter().segment("e\u0301\r\n👩‍👩‍👧🇸🇪🇫🇮한\ud800")].map(({ segment, index }) => [segment.length, index]), new Intl.Segmenter("en").segment("a😀").containing(2)],
});
