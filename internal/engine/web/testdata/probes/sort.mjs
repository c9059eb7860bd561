import { choices, digest, sample } from "./lib/seeded.mjs";
import { all, table } from "./lib/table.mjs";

const comparators = {
  consistent: (a, b) => a - b,
  boolean: (a, b) => a > b,
  neverEqual: (a, b) => (a > b ? 1 : -1),
  oneSided: (a) => (a % 3 === 0 ? -1 : 0),
  circular: (a, b) => ((a - b + 3000) % 3) - 1,
  mostlyRight: (a, b) => ((a + b) % 23 === 0 ? b - a : a - b),
};
const shapes = {
  random: (below) => below(1000),
  few: (below) => below(4),
  runs: (below, index) => (index % 70) * 9 + Math.floor(index / 70) * 100 + (below(40) === 0 ? 300 : 0),
};
const generate = ({ pick, below }) => [pick(Object.keys(comparators)), pick(Object.keys(shapes)), below(pick([12, 100, 700]))];

/** The order, and the pairs that the comparator was given. */
const sorted = (Kind, method) => (comparator, shape, length) => {
  const { below } = choices(length);
  const pairs = [];
  const result = Kind.from({ length }, (_, index) => shapes[shape](below, index))[method]((a, b) => (pairs.push(a, b), comparators[comparator](a, b)));
  return [digest(result.join()), digest(pairs.join())];
};

export default table({
  inconsistent: () => [[5, 1, 4].sort((a, b) => a > b), ["b", "pin", "a"].sort((a) => (a === "pin" ? -1 : 0)), [1, 2, 3].sort(() => -1)],
  arrays: sample(60, generate, sorted(Array, "sort")),
  copies: sample(10, generate, sorted(Array, "toSorted")),
  typed: sample(20, generate, sorted(Int16Array, "sort")),
  forms: () => all(
    () => Object.entries(Object.assign([], { 0: 3, 2: undefined, 3: 1 }).sort((a, b) => a - b)),
    () => Array.prototype.sort.call({ 0: 2, 1: 1, length: 2 }, (a, b) => a - b),
    () => [[10, 9, 1].sort(), [2, 1].sort(() => NaN), [2, 1].sort(() => "-1"), [...Uint8Array.of(2, 1).toSorted((a, b) => a - b)], Object.keys(Array.prototype)],
    () => [2, 1].sort(null),
    () => Object.freeze([2, 1]).sort((a, b) => a - b),
  ),
});
