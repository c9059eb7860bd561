type Class = new (...args: never[]) => object;

/** The key under which an object says how `util.inspect` shows it. */
export const customInspect: unique symbol = Symbol.for("nodejs.util.inspect.custom");

/** Lets `for in` and `Object.assign` see a class's members, as they see those of Node's older classes. */
export function makeEnumerable(members: object): void {
  for (const name of Object.getOwnPropertyNames(members)) {
    if (!["constructor", "length", "name", "prototype"].includes(name)) Object.defineProperty(members, name, { enumerable: true });
  }
}

/**
 * Turns a class without fields into a plain function, so that `Parent.call(this)` works as well as `extends`.
 * `initialize` takes the place of the constructor.
 */
export function asFunction<Modern extends Class>(
  modern: Modern,
  initialize: (self: InstanceType<Modern>, ...args: ConstructorParameters<Modern>) => void,
): Modern {
  const prototype = modern.prototype as object;
  function legacy(this: object | undefined, ...args: ConstructorParameters<Modern>): object {
    const self = (new.target || Object.prototype.isPrototypeOf.call(prototype, this ?? {}) ? this : Object.create(prototype)) as InstanceType<Modern>;
    initialize(self, ...args);
    return self;
  }
  const { prototype: _, ...statics } = Object.getOwnPropertyDescriptors<object>(modern) as PropertyDescriptorMap;
  Object.setPrototypeOf(Object.defineProperties(legacy, statics), Object.getPrototypeOf(modern) as object);
  legacy.prototype = Object.assign(prototype, { constructor: legacy });
  makeEnumerable(legacy);
  makeEnumerable(prototype);
  return legacy as unknown as Modern;
}

/** Gives a web class the tag and the enumerable members that its specification asks for. */
export function webInterface(...classes: { name: string; prototype: object }[]): void {
  for (const { name, prototype } of classes) {
    makeEnumerable(prototype);
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  }
}

/** A value as the web's APIs take a string. */
export function usvString(value: unknown): string {
  return `${value as string}`.toWellFormed();
}
