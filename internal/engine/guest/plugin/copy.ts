import { type Fields, isObject } from "./metadata.ts";

// Go judges a registration from a copy of its arguments. The copy is shallow on purpose: a channel holds
// schemas and lazy getters that no rule reads, and that would take longer to walk than the plugin took to load.

const maxDepth = 4;
/** The host spreads what it is given, which runs getters, down to the channel inside `{ plugin }`. */
const maxGetterDepth = 1;
/** Under this key the rules read everything. */
const schemaKey = "schema";
const maxSchemaDepth = 40;

const opaque = { $opaque: true };
const functionIds = new WeakMap<object, number>();
let functionCount = 0;

export function copyArguments(args: unknown[]): Fields {
  return Object.fromEntries(args.map((arg, index) => [index, copy(arg, 0, maxDepth, new Set())]));
}

function copy(value: unknown, depth: number, limit: number, parents: Set<unknown>): unknown {
  if (typeof value === "function") {
    if (!functionIds.has(value)) functionIds.set(value, ++functionCount);
    return { $function: functionIds.get(value), async: value.constructor?.name === "AsyncFunction" };
  }
  if (typeof value === "bigint" || typeof value === "symbol") return opaque;
  if (!isObject(value)) return value;
  if (depth >= limit || parents.has(value)) return opaque;
  parents.add(value);
  const copied = Array.isArray(value)
    ? value.map((item) => copy(item, depth + 1, limit, parents))
    : copyMembers(value, depth, limit, parents);
  parents.delete(value);
  return copied;
}

function copyMembers(object: Fields, depth: number, limit: number, parents: Set<unknown>): Fields {
  const copied: Fields = Object.create(null) as Fields;
  // A service or a provider may be an instance of a class, with its methods on the prototype.
  for (let level: object | null = object; level && level !== Object.prototype; level = Object.getPrototypeOf(level) as object | null) {
    for (const [key, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
      if (key in copied || (level === object ? !descriptor.enumerable : key === "constructor")) continue;
      const readable = !descriptor.get || (level === object ? depth <= maxGetterDepth : depth === 0);
      const memberLimit = depth === 0 && key === schemaKey ? maxSchemaDepth : limit;
      copied[key] = readable ? copy(read(object, key, level === object), depth + 1, memberLimit, parents) : opaque;
    }
  }
  return copied;
}

/** An inherited getter may not be ready yet, and the host would not have run it. */
function read(object: Fields, key: string, own: boolean): unknown {
  try {
    return object[key];
  } catch (error) {
    if (own) throw error;
    return undefined;
  }
}
