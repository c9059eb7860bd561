import { call } from "../../bridge.ts";
import { unsupported } from "../../node/unsupported.ts";
import { chosenLocale, languageOf, type Locales, option, refuseLocale } from "./locale.ts";

export type Compare = (left: string, right: string) => number;

export interface Collation {
  locale: string;
  usage: string;
  sensitivity: "variant" | "base" | "accent" | "case";
  ignorePunctuation: boolean;
  collation: string;
  numeric: boolean;
  caseFirst: string;
}

/** The languages that order ASCII as English does. */
const likeEnglish = " und en de fr es it pt nl sv fi is pl ro sl ca id ms vi ru uk be bg sr el he ar fa hi bn ta te ja ko zh ";
const asciiOrder = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

const ranks = new Uint8Array(128);
for (let rank = 1; rank <= asciiOrder.length; rank++) ranks[asciiOrder.charCodeAt(rank - 1)] = rank;
ranks.copyWithin("A".charCodeAt(0), "a".charCodeAt(0), "z".charCodeAt(0) + 1);

/**
 * Nearly every comparison is of names in ASCII, and is settled here without a call to Go.
 * Returns undefined if it meets another character first. `lowerCase` is the result when only the left's lower case differs.
 */
function compareASCII(left: string, right: string, lowerCase: number): number | undefined {
  let byCase = 0;
  for (let at = 0; ; at++) {
    const a = left.charCodeAt(at);
    const b = right.charCodeAt(at);
    const rankA = at < left.length ? ranks[a] || NaN : 0;
    const rankB = at < right.length ? ranks[b] || NaN : 0;
    if (rankA !== rankB) return rankA < rankB ? -1 : rankA > rankB ? 1 : undefined;
    if (rankA === 0) return byCase || 0;
    if (a !== b) byCase ||= a > b ? lowerCase : -lowerCase;
  }
}

/** Puts its length before each number, so that the order of digits is the order of values. */
function withLengths(text: string): string {
  return text.replace(/0*(\d+)/g, (_, digits: string) => String(digits.length).padStart(3, "0") + digits);
}

export function ordersLikeEnglish(locale: string): boolean {
  return likeEnglish.includes(` ${languageOf(locale)} `);
}

export function collationOf(locales: Locales, options?: Partial<Collation>): Collation {
  return {
    locale: chosenLocale(locales),
    usage: option(options, "usage", ["sort", "search"]),
    sensitivity: option(options, "sensitivity", ["variant", "base", "accent", "case"]),
    ignorePunctuation: Boolean(options?.ignorePunctuation),
    collation: options?.collation ?? "default",
    numeric: Boolean(options?.numeric),
    caseFirst: option(options, "caseFirst", ["false", "lower", "upper"]),
  };
}

export function comparer({ locale, usage, sensitivity, ignorePunctuation, collation, numeric, caseFirst }: Collation): Compare {
  const language = languageOf(locale);
  const standard = language !== "" && collation === "default" && (usage === "sort" || language === "en");
  const plain = standard && ordersLikeEnglish(locale);
  const lowerCase = sensitivity === "base" || sensitivity === "accent" ? 0 : caseFirst === "upper" ? 1 : -1;
  const keys = new Map<string, string>();

  function prepare(text: string): string {
    const numbered = numeric ? withLengths(text) : text;
    return ignorePunctuation ? numbered.replace(/[\p{P}\p{White_Space}]/gu, "") : numbered;
  }

  function keyOf(text: string): string {
    if (!standard || lowerCase > 0 || sensitivity === "case" || (numeric && /\p{No}/u.test(text))) refuseLocale("these options for comparing such text", locale);
    const key = keys.get(text) ?? call<string | null>("intl.sortKey", { locale, sensitivity, text: text.normalize("NFC") });
    if (key === null) throw unsupported(`the order of ${JSON.stringify(text.slice(0, 40))} in the locale ${locale}`);
    keys.set(text, key);
    return key;
  }

  function compare(left: string, right: string): number {
    const order = left === right ? 0 : plain ? compareASCII(left, right, lowerCase) : undefined;
    if (order !== undefined) return order;
    const [a, b] = [keyOf(left), keyOf(right)];
    return a < b ? -1 : Number(a > b);
  }

  return numeric || ignorePunctuation ? (left, right): number => compare(prepare(left), prepare(right)) : compare;
}

const comparers = new Map<string | undefined, Compare>();

export function localeCompare(left: string, right: string, locales: Locales, options?: Partial<Collation>): number {
  const key = options === undefined && typeof locales !== "object" ? locales : JSON.stringify([locales, options]);
  let compare = comparers.get(key);
  if (!compare) comparers.set(key, (compare = comparer(collationOf(locales, options))));
  return compare(left, right);
}
