// The language's own locale methods ignore their arguments. These replace them at every start, and load nothing until called.
import { changeCase } from "./case.ts";
import { localeCompare } from "./compare.ts";
import { formatDate } from "./dates.ts";
import type { Locales } from "./locale.ts";
import { NumberFormat } from "./numbers.ts";

function replace(prototype: object, methods: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(methods)) Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}

export function installLocaleMethods(): void {
  let compare: typeof localeCompare | undefined;
  replace(String.prototype, {
    localeCompare(this: string, other: string, locales?: Locales, options?: object): number {
      // Reading an import is too slow for the inside of a sort.
      return (compare ??= localeCompare)(`${this}`, `${other}`, locales, options);
    },
    toLocaleLowerCase(this: string, locales?: Locales): string {
      return changeCase(`${this}`, locales, false);
    },
    toLocaleUpperCase(this: string, locales?: Locales): string {
      return changeCase(`${this}`, locales, true);
    },
  });
  for (const prototype of [Number.prototype, BigInt.prototype]) {
    replace(prototype, {
      toLocaleString(this: number, locales?: Locales, options?: object): string {
        return new NumberFormat(locales, options).format(this.valueOf());
      },
    });
  }
  for (const method of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"] as const) {
    replace(Date.prototype, {
      [method](this: Date, locales?: Locales, options?: object): string {
        return formatDate(this, method, locales, options);
      },
    });
  }
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype) as object]) {
    replace(prototype, {
      toLocaleString(this: ArrayLike<number | undefined>, locales?: string, options?: object): string {
        return Array.from(this, (item) => item?.toLocaleString(locales, options) ?? "").join();
      },
    });
  }
}
