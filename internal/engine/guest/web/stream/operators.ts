// Readable's map, filter and the like, one item at a time.
import { checkFunction, refuseOptions } from "../../node/arguments.ts";
import { codedError, outOfRange } from "../../node/errors.ts";
import { AbortController } from "../dom/abort.ts";
import { from } from "./iteration.ts";
import type { Readable } from "./readable.ts";

type Step = (...args: unknown[]) => unknown;

function checked(step: Step, options?: object): Step {
  checkFunction(step, "fn");
  refuseOptions("node:stream.Readable's operators", options, ["concurrency", "highWaterMark", "signal"]);
  const { signal } = new AbortController();
  return (...args) => step(...args, { signal });
}

function counted(count: unknown, options?: object): number {
  refuseOptions("node:stream.Readable's operators", options, ["signal"]);
  if (Number(count) < 0) throw outOfRange("number", ">= 0", count);
  return Number(count) || 0;
}

async function* mapped(stream: Readable, expand: (item: unknown) => Promise<unknown>): AsyncGenerator<unknown> {
  for await (const item of stream) yield* (await expand(item)) as Iterable<unknown>;
}

async function* taken(stream: Readable, count: number): AsyncGenerator<unknown> {
  for await (const item of stream) {
    if (count-- > 0) yield item;
    if (count <= 0) return;
  }
}

async function first(stream: Readable, test: Step, wanted: boolean): Promise<{ item: unknown } | undefined> {
  for await (const item of stream) if (Boolean(await test(item)) === wanted) return { item };
  return undefined;
}

export const operators = {
  map(stream: Readable, fn: Step, options?: object): Readable {
    const step = checked(fn, options);
    return from(mapped(stream, async (item) => [await step(item)]));
  },
  flatMap(stream: Readable, fn: Step, options?: object): Readable {
    const step = checked(fn, options);
    return from(mapped(stream, async (item) => step(item)));
  },
  filter(stream: Readable, fn: Step, options?: object): Readable {
    const step = checked(fn, options);
    return from(mapped(stream, async (item) => ((await step(item)) ? [item] : [])));
  },
  drop(stream: Readable, count: number, options?: object): Readable {
    let left = counted(count, options);
    return from(mapped(stream, async (item) => (left-- > 0 ? [] : [item])));
  },
  take: (stream: Readable, count: number, options?: object): Readable => from(taken(stream, counted(count, options))),
  some: async (stream: Readable, fn: Step, options?: object): Promise<boolean> => Boolean(await first(stream, checked(fn, options), true)),
  every: async (stream: Readable, fn: Step, options?: object): Promise<boolean> => !(await first(stream, checked(fn, options), false)),
  find: async (stream: Readable, fn: Step, options?: object): Promise<unknown> => (await first(stream, checked(fn, options), true))?.item,
  async forEach(stream: Readable, fn: Step, options?: object): Promise<void> {
    const step = checked(fn, options);
    for await (const item of stream) await step(item);
  },
  async reduce(stream: Readable, fn: Step, ...rest: [unknown?, object?]): Promise<unknown> {
    const step = checked(fn, rest[1]);
    let total = rest.slice(0, 1);
    for await (const item of stream) total = [total.length > 0 ? await step(total[0], item) : item];
    if (total.length === 0) throw codedError("ERR_MISSING_ARGS", "Reduce of an empty stream requires an initial value");
    return total[0];
  },
};
