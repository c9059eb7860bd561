import type { Getter, Module } from "./module.ts";

/**
 * How an importer sees a module. JavaScript gets Node's rules. TypeScript gets those of the host's compiler,
 * under which a missing default is the module itself and a missing name is looked for on the default.
 */
export type Interop = "node" | "typescript" | "require";

interface View {
  target: () => Module;
  interop: Interop;
  names: Names;
  namespace?: object;
}

const viewKey = Symbol("view");

/** Has an accessor for each name that has been read, since reading one through a proxy is several times slower. */
interface Names {
  [viewKey]: View;
}

const { create, defineProperty } = Object;

/** The prototype of all Names, which is asked for each name once. */
const unread = new Proxy(create(null) as object, {
  get(_, name, receiver: Names): unknown {
    if (typeof name === "symbol") return name === Symbol.toStringTag ? "Module" : undefined;
    const view = receiver[viewKey];
    const get = findGetter(view, name);
    if (get) defineProperty(view.names, name, { get, configurable: true });
    return get?.();
  },
});

/** The exports of a module for an importer that only reads them by name. The module is found and evaluated at the first read. */
export function namesOf(target: () => Module, interop: Interop): object {
  const names = create(unread) as Names;
  return defineProperty(names, viewKey, { value: { target, interop, names }, configurable: true });
}

/** The same as a namespace object. */
export function namespaceOf(target: () => Module, interop: Interop): object {
  return namespace((namesOf(target, interop) as Names)[viewKey]);
}

function namespace(view: View): object {
  return (view.namespace ??= new Proxy(view.names, handler));
}

function findGetter(view: View, name: string): Getter | undefined {
  const module = view.target();
  if (name === "__esModule" && view.interop !== "node") return () => true;
  if (view.interop !== "typescript") {
    return name === "default" && !module.isESM ? (): unknown => module.required() : module.getter(name);
  }
  const ownDefault = module.getter("default");
  if (name === "default") return () => ownDefault?.() ?? (module.isESM ? namespace(view) : module.required());
  const fallback = (): unknown => (Object(ownDefault?.()) as Record<string, unknown>)[name];
  return module.getter(name) ?? (ownDefault && fallback);
}

function ownKeys({ [viewKey]: view }: Names): string[] {
  const module = view.target();
  const names = new Set(module.names());
  if (!module.isESM && view.interop === "node") names.add("default");
  return view.interop === "typescript" ? [...names] : [...names].sort();
}

function has({ [viewKey]: view }: Names, name: string | symbol): boolean {
  const module = view.target();
  return typeof name === "string" && (module.has(name) || (name === "default" && !module.isESM));
}

const handler: ProxyHandler<Names> = {
  has,
  ownKeys,
  // An accessor, so that listing the names evaluates nothing.
  getOwnPropertyDescriptor: (names, name) =>
    has(names, name) ? { get: (): unknown => Reflect.get(names, name), enumerable: true, configurable: true } : undefined,
  getPrototypeOf: () => null,
  set: () => false,
  defineProperty: () => false,
  deleteProperty: () => false,
};
