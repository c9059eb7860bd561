import { describe } from "./table.mjs";

/** To look for new differences, run a probe on both engines with a larger PROBE_SCALE. The recordings are for 1. */
const scale = Number(process.env.PROBE_SCALE ?? 1);

/** Choices that are the same in every run and on every engine. */
function choices(seed) {
  const below = (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
  const pick = (items) => items[below(items.length)];
  const list = (most, make) => Array.from({ length: below(most + 1) }, (_, index) => make(index));
  return { below, pick, list, text: (most, parts) => list(most, () => pick(parts)).join("") };
}

function show(value) {
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" || Object.is(item, -0) || (typeof item === "number" && !Number.isFinite(item)) ? `${1 / Number(item) < 0 ? "negative " : ""}${item}` : item));
}

/** A row with a line for each generated list of arguments, and what `run` gave for it. */
export function sample(count, generate, run) {
  return async () => {
    const random = choices(count);
    const lines = [];
    for (let index = 0; index < count * scale; index++) {
      const args = generate(random);
      lines.push(`${show(args)} ${await (async () => show(await run(...args)))().catch(describe)}`);
    }
    return lines;
  };
}

/** Stands for a result that is too long to record. */
export function digest(text) {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

export { choices };
