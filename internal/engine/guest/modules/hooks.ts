// module.registerHooks on the embedded engine.
import { call } from "../bridge.ts";
import { warn } from "../findings.ts";
import { type Kind, resolveThrough, resolveUnhooked } from "./registry.ts";

interface Context {
  parentURL: string;
  conditions: string[];
  importAttributes?: object;
}

type Next = (specifier: string, context?: Partial<Context>) => { url: string };

interface Hooks {
  resolve?: (specifier: string, context: Context, next: Next) => { url: string };
  load?: unknown;
}

/** The latest comes first. */
let registered: Hooks[] = [];
let resolving = false;

export function registerHooks({ resolve, load }: Hooks): Hooks & { deregister(): void } {
  if (load) {
    const standIn = "node:module.registerHooks({ load })";
    warn({ code: "unsupported-builtin", message: "the embedded engine does not call a load hook given to node:module.registerHooks", standIn });
  }
  const hooks = { resolve, load, deregister: (): void => void (registered = registered.filter((other) => other !== hooks)) };
  registered = [hooks, ...registered];
  resolveThrough(resolveHooked);
  return hooks;
}

function urlOf(file: string): string {
  return /^\w{2,}:/.test(file) ? file : call("module.url", file);
}

function resolveHooked(specifier: string, importer: string, kind: Kind): string {
  const chain = registered.flatMap(({ resolve }) => resolve ?? []);
  const isOurs = importer.startsWith("openclaw:") || /^@?openclaw\/plugin-sdk(\/|$)/.test(specifier);
  // A hook may read an import that waited, which Node would have resolved before the hook was there.
  if (chain.length === 0 || isOurs || resolving) return resolveUnhooked(specifier, importer, kind);
  const isImport = call<Kind>("module.rules", { importer, kind }) === "esm";
  const found = new Map<string, string>();
  const step = (index: number, asked: string, context: Context): { url: string } => {
    const hook = chain[index];
    if (hook) return hook(asked, context, (next, changes) => step(index + 1, next, { ...context, ...changes }));
    const file = resolveUnhooked(asked, context.parentURL, kind);
    found.set(urlOf(file), file);
    return { url: urlOf(file) };
  };
  const conditions = isImport ? ["node", "import", "module-sync", "node-addons"] : ["require", "node", "node-addons", "module-sync"];
  resolving = true;
  try {
    const { url } = step(0, specifier, { parentURL: urlOf(importer), conditions, importAttributes: isImport ? {} : undefined });
    return found.get(url) ?? resolveUnhooked(url, importer, kind);
  } finally {
    resolving = false;
  }
}
