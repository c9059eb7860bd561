/** Defines properties that are made when first read, so that a plugin pays only for what it uses. */
export function defineLazily(target: object, makers: Record<string, () => unknown>): void {
  for (const [name, make] of Object.entries(makers)) {
    const set = (value: unknown): unknown => {
      Object.defineProperty(target, name, { value, writable: true, configurable: true });
      return value;
    };
    Object.defineProperty(target, name, { get: () => set(make()), set, configurable: true });
  }
}
