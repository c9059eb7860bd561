export type Makers = Record<string, () => unknown>;

/**
 * Defines enumerable properties that are made when first read. Packages copy a builtin module's property descriptors
 * and then patch the copy, so an assignment changes the object that it was made on, and nothing else.
 */
export function defineMembers<Target extends object>(target: Target, makers: Makers): Target {
  for (const [name, make] of Object.entries(makers)) {
    let made: { value: unknown } | undefined;
    const settle = (holder: object, value: unknown): unknown => {
      Reflect.defineProperty(holder, name, { value, writable: true, enumerable: true, configurable: true });
      return value;
    };
    function get(): unknown {
      return made ? made.value : settle(target, (made = { value: make() }).value);
    }
    function set(this: object, value: unknown): void {
      settle(this, value);
    }
    Object.defineProperty(target, name, { get, set, enumerable: true, configurable: true });
  }
  return target;
}

/** The same maker for each of the names in a list that spaces separate. */
export function makersFor(names: string | undefined, make: (name: string) => unknown): Makers {
  return Object.fromEntries((names?.split(" ") ?? []).map((name) => [name, (): unknown => make(name)]));
}
