import type { Getter, Module } from "./module.ts";

/**
 * How an importer sees a module. JavaScript gets Node's rules. TypeScript gets those of the host's compiler,
 * under which a missing default is the module itself and a missing name is looked for on the default.
 */
export type Interop = "node" | "typescript" | "require";

interface View {
  target: () => Module;
  interop: Interop;
  getters: Map<string, Getter>;
  namespace?: object;
}

/** A live view of a module's exports, which finds and evaluates the module when a name is first read. */
export function namespaceOf(target: () => Module, interop: Interop): object {
  const view: View = { target, interop, getters: new Map() };
  return (view.namespace = new Proxy(view, handler));
}

function read(view: View, name: string | symbol): unknown {
  if (typeof name === "symbol") return name === Symbol.toStringTag ? "Module" : undefined;
  let get = view.getters.get(name);
  if (!get) {
    if (!(get = findGetter(view, name))) return undefined;
    view.getters.set(name, get);
  }
  return get();
}

function findGetter(view: View, name: string): Getter | undefined {
  const module = view.target();
  if (name === "__esModule" && view.interop !== "node") return () => true;
  if (view.interop !== "typescript") {
    return name === "default" && !module.isESM ? (): unknown => module.required() : module.getter(name);
  }
  const ownDefault = module.getter("default");
  if (name === "default") return () => ownDefault?.() ?? (module.isESM ? view.namespace : module.required());
  const fallback = (): unknown => (Object(ownDefault?.()) as Record<string, unknown>)[name];
  return module.getter(name) ?? (ownDefault && fallback);
}

function namesOf(view: View): string[] {
  const module = view.target();
  const names = new Set(module.names());
  if (!module.isESM && view.interop === "node") names.add("default");
  return view.interop === "typescript" ? [...names] : [...names].sort();
}

function has(view: View, name: string | symbol): boolean {
  const module = view.target();
  return typeof name === "string" && (module.has(name) || (name === "default" && !module.isESM));
}

const handler: ProxyHandler<View> = {
  get: read,
  has,
  ownKeys: namesOf,
  // An accessor, so that listing the names evaluates nothing.
  getOwnPropertyDescriptor: (view, name) =>
    has(view, name) ? { get: (): unknown => read(view, name), enumerable: true, configurable: true } : undefined,
  getPrototypeOf: () => null,
  set: () => false,
  defineProperty: () => false,
  deleteProperty: () => false,
};
