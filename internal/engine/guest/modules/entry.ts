import { namespaceOf } from "./namespace.ts";
import { moduleAt, resolve } from "./registry.ts";

/** What the host's loader gives for an entry file. */
export function loadEntry(path: string, copy = ""): unknown {
  const file = resolve(path, path, "require");
  const entry = moduleAt(file, copy);
  const value = entry.required();
  return /\.[cm]?tsx?$/.test(file) ? namespaceOf(() => entry, "typescript") : value;
}
