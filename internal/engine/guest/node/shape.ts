import { call } from "../bridge.ts";
import { builtinModule } from "./builtins.ts";
import { lackingFunction, lackingObject } from "./lacking.ts";
import { defineMembers, type Makers, makersFor } from "./members.ts";

/** What a module or one of its members consists of in Node. Spaces separate the names in a list. */
export interface Shape {
  callable?: boolean;
  functions?: string;
  undefined?: string;
  itself?: string;
  /** Objects of which nothing was recorded. */
  opaque?: string;
  values?: Record<string, unknown>;
  /** The description of each symbol. */
  symbols?: Record<string, string>;
  /** The members that are builtin modules themselves. */
  modules?: Record<string, string>;
  objects?: Record<string, Shape>;
}

export function shapeOf(name: string): Shape {
  return call("builtin.shape", name);
}

/** Makes each member as far as its shape tells: constants are real, and the rest fails when it is used. */
export function membersOf(shape: Shape, prefix: string, itself?: object): Makers {
  const each = <Value>(table: Record<string, Value> | undefined, make: (value: Value, name: string) => unknown): Makers =>
    Object.fromEntries(Object.entries(table ?? {}).map(([name, value]) => [name, (): unknown => make(value, name)]));
  return {
    ...makersFor(shape.functions, (name) => lackingFunction(prefix + name)),
    ...makersFor(shape.undefined, () => undefined),
    ...makersFor(shape.itself, () => itself),
    ...makersFor(shape.opaque, (name) => lackingObject(prefix + name)),
    ...each(shape.values, (value) => value),
    ...each(shape.symbols, (description) => Symbol(description)),
    ...each(shape.modules, (name) => builtinModule(name)),
    ...each(shape.objects, (inner, name) => completed(inner.callable ? lackingFunction(prefix + name) : {}, inner, prefix + name)),
  };
}

/** Adds the members that Node has and the value lacks. */
export function completed<Value extends object>(value: Value, shape: Shape, name: string): Value {
  const missing = Object.entries(membersOf(shape, `${name}.`, value)).filter(([member]) => !(member in value));
  return defineMembers(value, Object.fromEntries(missing));
}
