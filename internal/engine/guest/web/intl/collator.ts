import { type Collation, collationOf, type Compare, comparer, ordersLikeEnglish } from "./compare.ts";
import { type Locales, LocaleService, refuseLocale } from "./locale.ts";

export class Collator extends LocaleService {
  #collation: Collation;
  #compare?: Compare;

  constructor(locales?: Locales, options?: Partial<Collation>) {
    super();
    this.#collation = collationOf(locales, options);
  }

  get compare(): Compare {
    if (this.#compare) return this.#compare;
    const compare = comparer(this.#collation);
    return (this.#compare = (left, right): number => compare(`${left}`, `${right}`));
  }

  resolvedOptions(): Collation {
    // Other languages have defaults of their own.
    return ordersLikeEnglish(this.#collation.locale) ? { ...this.#collation } : refuseLocale("Intl.Collator's resolvedOptions", this.#collation.locale);
  }
}
