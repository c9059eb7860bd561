// V8's sorts, which call the comparator with the same pairs in the same order.
type Compare = (a: unknown, b: unknown) => number;

/** How many wins in a row make a merge start to search instead of comparing one by one. */
const gallopAfter = 7;

/** For arrays: undefined goes last, and holes after that. */
export function timSort(list: unknown[], compare: Compare): unknown[] {
  const { length } = list;
  const items: unknown[] = [];
  let present = 0;
  for (let at = 0; at < length; at++) {
    if (!(at in list)) continue;
    present++;
    const item = list[at];
    if (item !== undefined) items.push(item);
  }
  sortRuns(items, compare);
  for (let at = 0; at < present; at++) list[at] = items[at];
  for (let at = present; at < length; at++) delete list[at];
  return list;
}

function sortRuns(items: unknown[], compare: Compare): void {
  let shortest = items.length;
  let odd = 0;
  for (; shortest >= 64; shortest >>= 1) odd |= shortest & 1;
  const merger = new Merger(items, compare);
  for (let start = 0; start < items.length; ) {
    const sorted = endOfRun(items, start, compare);
    const end = Math.max(sorted, Math.min(start + shortest + odd, items.length));
    insertEach(items, start, sorted, end, compare);
    merger.add(start, end - start);
    start = end;
  }
  merger.finish();
}

/** Finds how far the items are in order, and turns them round if that order is descending. */
function endOfRun(items: unknown[], start: number, compare: Compare): number {
  if (start + 1 === items.length) return items.length;
  const descends = +compare(items[start + 1], items[start]) < 0;
  let end = start + 2;
  while (end < items.length && +compare(items[end], items[end - 1]) < 0 === descends) end++;
  if (descends) for (let low = start, high = end - 1; low < high; low++, high--) [items[low], items[high]] = [items[high], items[low]];
  return end;
}

function insertEach(items: unknown[], start: number, sorted: number, end: number, compare: Compare): void {
  for (let next = sorted; next < end; next++) {
    const item = items[next];
    let low = start;
    for (let high = next; low < high; ) {
      const middle = (low + high) >> 1;
      if (+compare(item, items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let at = next; at > low; at--) items[at] = items[at - 1];
    items[low] = item;
  }
}

/** Counts the leading items of a range that pass a test, searching outwards from a hint in growing steps and then by halves. */
function gallop(items: unknown[], start: number, length: number, hint: number, passes: (item: unknown) => boolean): number {
  const goesUp = passes(items[start + hint]);
  const direction = goesUp ? 1 : -1;
  const limit = goesUp ? length - hint : hint + 1;
  let near = 0;
  let far = 1;
  for (; far < limit && passes(items[start + hint + direction * far]) === goesUp; far = far * 2 + 1) near = far;
  far = Math.min(far, limit);
  let low = (goesUp ? hint + near : hint - far) + 1;
  for (let high = goesUp ? hint + far : hint - near; low < high; ) {
    const middle = (low + high) >> 1;
    if (passes(items[start + middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What is left of one of two runs that are being merged. `next` moves up or down, as the merge does. */
interface Cursor {
  items: unknown[];
  next: number;
  left: number;
  isFirst: boolean;
}

class Merger {
  #items: unknown[];
  #compare: Compare;
  #runs: { start: number; length: number }[] = [];
  #threshold = gallopAfter;

  constructor(items: unknown[], compare: Compare) {
    this.#items = items;
    this.#compare = compare;
  }

  add(start: number, length: number): void {
    const runs = this.#runs;
    const outweighs = (at: number): boolean => at < 0 || runs[at].length > runs[at + 1].length + runs[at + 2].length;
    runs.push({ start, length });
    for (let at = runs.length - 2; at >= 0; at = runs.length - 2) {
      if (!outweighs(at - 1) || !outweighs(at - 2)) this.#mergeLighter();
      else if (runs[at].length <= runs[at + 1].length) this.#mergeAt(at);
      else break;
    }
  }

  finish(): void {
    while (this.#runs.length > 1) this.#mergeLighter();
  }

  #mergeLighter(): void {
    const runs = this.#runs;
    const at = runs.length - 2;
    this.#mergeAt(at > 0 && runs[at - 1].length < runs[at + 1].length ? at - 1 : at);
  }

  /** The test for the items of one run that go before an item of the other. Equal ones keep their order. */
  #precedes(inFirst: boolean, key: unknown): (item: unknown) => boolean {
    const compare = this.#compare;
    return inFirst ? (item): boolean => !(+compare(key, item) < 0) : (item): boolean => +compare(item, key) < 0;
  }

  #mergeAt(at: number): void {
    const items = this.#items;
    const [first, second] = this.#runs.slice(at, at + 2);
    this.#runs.splice(at, 2, { start: first.start, length: first.length + second.length });
    const middle = second.start;
    const start = first.start + gallop(items, first.start, first.length, 0, this.#precedes(true, items[middle]));
    if (start === middle) return;
    const end = middle + gallop(items, middle, second.length, second.length - 1, this.#precedes(false, items[middle - 1]));
    if (end === middle) return;
    const a = { items, next: middle - 1, left: middle - start, isFirst: true };
    const b = { items, next: middle, left: end - middle, isFirst: false };
    if (a.left <= b.left) this.#merge({ ...a, items: items.slice(start, middle), next: 0 }, b, start, 1);
    else this.#merge({ ...b, items: items.slice(middle, end), next: b.left - 1 }, a, end - 1, -1);
  }

  /** Merges the shorter run, which was copied out, with the one that stayed. The copy's last item is known to come last. */
  #merge(copied: Cursor, stayed: Cursor, target: number, step: 1 | -1): void {
    const items = this.#items;
    const compare = this.#compare;
    const [a, b] = copied.isFirst ? [copied, stayed] : [stayed, copied];
    const goesOn = (from: Cursor, count: number): boolean => {
      for (from.left -= count; count > 0; count--, target += step, from.next += step) items[target] = from.items[from.next];
      return stayed.left > 0 && copied.left > 1;
    };
    const ahead = (from: Cursor, other: Cursor): number => {
      const precedes = this.#precedes(from.isFirst, other.items[other.next]);
      if (step > 0) return gallop(from.items, from.next, from.left, 0, precedes);
      return from.left - gallop(from.items, from.next - from.left + 1, from.left, from.left - 1, precedes);
    };
    goesOn(stayed, 1);
    merging: while (stayed.left > 0 && copied.left > 1) {
      for (let leader: Cursor | undefined, wins = 0; wins < this.#threshold; ) {
        const winner = +compare(b.items[b.next], a.items[a.next]) < 0 ? stayed : copied;
        wins = winner === leader ? wins + 1 : 1;
        leader = winner;
        if (!goesOn(winner, 1)) break merging;
      }
      this.#threshold++;
      for (let pays = true; pays; ) {
        this.#threshold = Math.max(1, this.#threshold - 1);
        const fromA = ahead(a, b);
        if (!goesOn(a, fromA) || !goesOn(b, 1)) break merging;
        const fromB = ahead(b, a);
        if (!goesOn(b, fromB) || !goesOn(a, 1)) break merging;
        pays = fromA >= gallopAfter || fromB >= gallopAfter;
      }
      this.#threshold++;
    }
    goesOn(stayed, stayed.left);
    goesOn(copied, copied.left);
  }
}

/** For typed arrays. */
export function mergeSort(list: unknown[], compare: Compare): unknown[] {
  const sorted = (items: unknown[]): unknown[] => {
    if (items.length < 2) return items;
    const a = sorted(items.slice(0, items.length >> 1));
    const b = sorted(items.slice(items.length >> 1));
    let i = 0;
    let j = 0;
    return items.map(() => (j === b.length || (i < a.length && !(+compare(a[i], b[j]) > 0)) ? a[i++] : b[j++]));
  };
  return Object.assign(list, sorted(Array.from(list)));
}
