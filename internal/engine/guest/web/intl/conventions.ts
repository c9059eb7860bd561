import { refuseLocale } from "./locale.ts";

/** How a locale other than en-US writes numbers and plain dates. x/text's data is too old for this: it has French and Spanish wrong. */
export interface Conventions {
  /** How -1234567.8 is written, and 1234 if that has no separator. */
  sample: string;
  ungrouped?: true;
  /** In the patterns, # is the number. */
  percent: string;
  currency?: [code: string, pattern: string];
  /** D, M, Y, H, m and s are fields, doubled if padded. h is on the 12-hour clock, and a and A mark its halves as am and a.m. */
  date: string;
  time: string;
  /** What comes between the date and the time. */
  joiner: string;
}

const english: Conventions = { sample: "-1,234,567.8", percent: "#%", date: "DD/MM/Y", time: "HH:mm:ss", joiner: ", " };
const dotted: Conventions = { ...english, sample: "-1.234.567,8", currency: ["EUR", "#\xa0€"] };
const spaced: Conventions = { ...english, sample: "-1\xa0234\xa0567,8", date: "DD.MM.Y" };
const nordic = { sample: "\u22121\xa0234\xa0567,8", percent: "#\xa0%", date: "D.M.Y" };

const conventions: Record<string, Conventions | undefined> = {
  "en-GB": { ...english, currency: ["GBP", "£#"] },
  "en-AU": { ...english, currency: ["AUD", "$#"], time: "h:mm:ss a" },
  "en-CA": { ...english, currency: ["CAD", "$#"], date: "Y-MM-DD", time: "h:mm:ss A" },
  "en-IE": { ...english, currency: ["EUR", "€#"], date: "D/M/Y" },
  "en-IN": { ...english, sample: "-12,34,567.8", currency: ["INR", "₹#"], date: "D/M/Y", time: "h:mm:ss a" },
  "en-NZ": { ...english, currency: ["NZD", "$#"], date: "D/MM/Y", time: "h:mm:ss a" },
  "en-SG": { ...english, currency: ["SGD", "$#"], time: "h:mm:ss a" },
  "cs-CZ": { ...spaced, percent: "#\xa0%", currency: ["CZK", "#\xa0Kč"], date: "D. M. Y", time: "H:mm:ss", joiner: " " },
  "da-DK": { ...dotted, percent: "#\xa0%", currency: ["DKK", "#\xa0kr."], date: "D.M.Y", time: "HH.mm.ss" },
  "de-DE": { ...dotted, percent: "#\xa0%", date: "D.M.Y" },
  "es-ES": { ...dotted, ungrouped: true, percent: "#\xa0%", date: "D/M/Y", time: "H:mm:ss" },
  "es-MX": { ...english, currency: ["MXN", "$#"], date: "D/M/Y", time: "h:mm:ss A" },
  "fr-FR": { ...dotted, sample: "-1\u202f234\u202f567,8", percent: "#\xa0%", joiner: " " },
  "it-IT": { ...dotted, ungrouped: true },
  "ja-JP": { ...english, currency: ["JPY", "￥#"], date: "Y/M/D", time: "H:mm:ss", joiner: " " },
  "nb-NO": { ...english, ...nordic },
  "nl-NL": { ...dotted, currency: undefined, date: "D-M-Y" },
  "pl-PL": { ...spaced, ungrouped: true, currency: ["PLN", "#\xa0zł"], date: "D.MM.Y" },
  "pt-BR": { ...dotted, currency: ["BRL", "R$\xa0#"] },
  "ru-RU": { ...spaced, percent: "#\xa0%", currency: ["RUB", "#\xa0₽"] },
  "sv-SE": { ...english, ...nordic, currency: ["SEK", "#\xa0kr"], date: "Y-MM-DD", joiner: " " },
  "tr-TR": { ...dotted, percent: "%#", currency: ["TRY", "₺#"], date: "DD.MM.Y", joiner: " " },
  "uk-UA": { ...spaced, currency: ["UAH", "#\xa0₴"] },
  "zh-CN": { ...english, currency: ["CNY", "¥#"], date: "Y/M/D", joiner: " " },
};

export function conventionsOf(what: string, locale: string): Conventions {
  // A bare language stands for its first locale above.
  const named = Object.keys(conventions).find((name) => name === locale || name.startsWith(`${locale}-`));
  return conventions[named ?? ""] ?? refuseLocale(what, locale);
}
