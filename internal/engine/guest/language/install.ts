// Where QuickJS and V8 answer differently, these give V8's answer. They run at every start, and load nothing until called.
import { defineLazily } from "../lazy.ts";
import { localDates } from "./date.ts";
import { lastMatchProperty } from "./last-match.ts";
import { inRadix } from "./radix.ts";
import { mergeSort, timSort } from "./sort.ts";

type Compare = (a: unknown, b: unknown) => number;
type Sort = (this: unknown[], compare?: Compare) => unknown[];

const lastMatchNames = "$1 $2 $3 $4 $5 $6 $7 $8 $9 $_ $& $+ $` $' input lastMatch lastParen leftContext rightContext".split(" ");

export function installV8Behaviour(): void {
  const NativeDate = Date;
  defineLazily(globalThis, { Date: () => localDates(NativeDate) });
  replaceSort(Array.prototype, (list, compare) => timSort(list, compare));
  replaceSort(Object.getPrototypeOf(Uint8Array.prototype) as unknown[], (list, compare) => mergeSort(list, compare));
  replaceRadix();
  for (const name of lastMatchNames) Object.defineProperty(RegExp, name, { get: () => lastMatchProperty(name), set(): void {}, configurable: true });
}

/** The engines agree on whole numbers, in any radix, and on all numbers in radix 10. */
function replaceRadix(): void {
  const { toString: native, valueOf } = Number.prototype;
  Number.prototype.toString = function toString(radix): string {
    const text = native.call(this, radix);
    if (radix === undefined || radix === 10) return text;
    const value = valueOf.call(this);
    return Number.isSafeInteger(value) || !Number.isFinite(value) || Math.trunc(radix) === 10 ? text : inRadix(value, Math.trunc(radix));
  };
}

/** Without a comparator the order is the same in any engine. With an inconsistent one, it depends on the algorithm. */
function replaceSort(prototype: unknown[], sortInPlace: (list: unknown[], compare: Compare) => unknown[]): void {
  const { sort, toSorted } = prototype as { sort: Sort; toSorted: Sort };
  const copy = prototype === Array.prototype ? prototype.toSpliced : prototype.slice;
  Object.assign(prototype, {
    sort(this: unknown[], compare?: Compare): unknown[] {
      return typeof compare === "function" && this?.length > 1 ? sortInPlace(Object(this) as unknown[], compare) : sort.call(this, compare);
    },
    toSorted(this: unknown[], compare?: Compare): unknown[] {
      return typeof compare === "function" ? sortInPlace(Reflect.apply(copy, this, []) as unknown[], compare) : toSorted.call(this, compare);
    },
  });
}
