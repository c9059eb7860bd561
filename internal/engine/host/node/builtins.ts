import { hostModule } from "../modules/registry.ts";

/** What `require("node:<name>")` returns. */
export function builtin(name: string): unknown {
  const implemented = hostModule<Record<string, unknown>>(`builtins/${name}.ts`);
  return implemented.default ?? { ...implemented };
}
