/** A module's value, whose members are each made when first read. They are enumerable, since packages copy modules. */
export function lazyExports(makers: Record<string, () => unknown>, target: object = {}): object {
  for (const [name, make] of Object.entries(makers)) {
    const set = (value: unknown): unknown => {
      Object.defineProperty(target, name, { value, writable: true });
      return value;
    };
    Object.defineProperty(target, name, { get: () => set(make()), set, configurable: true, enumerable: true });
  }
  return target;
}
