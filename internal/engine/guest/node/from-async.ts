type Source = AsyncIterable<unknown> | Iterable<unknown> | ArrayLike<unknown>;

export async function fromAsync(source: Source, map?: (item: unknown, index: number) => unknown, thisArg?: unknown): Promise<unknown[]> {
  const iterable = Symbol.asyncIterator in Object(source) || Symbol.iterator in Object(source);
  const items: unknown[] = [];
  for await (const item of iterable ? (source as AsyncIterable<unknown>) : Array.from(source as ArrayLike<unknown>)) {
    items.push(map ? await map.call(thisArg, item, items.length) : item);
  }
  return items;
}
