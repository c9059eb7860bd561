import { namespaceOf } from "../modules/namespace.ts";
import { moduleAt } from "../modules/registry.ts";

const reach = "__openclawFacade";

Object.defineProperty(globalThis, reach, { value: { required: (file: string): unknown => moduleAt(file).required(), imported } });

/** The source of a module through which Node's loader reaches one of ours. */
export function facadeOf(file: string, kind: "import" | "require"): { format: string; source: string } {
  const path = JSON.stringify(file);
  if (kind === "require") return { format: "commonjs", source: `module.exports = ${reach}.required(${path});` };
  const names = Object.keys(namespaceOf(() => moduleAt(file), "node")).map((name) => JSON.stringify(name));
  const statements = names.map((name, index) => `const v${index} = ${reach}.imported(${path}, ${name}); export { v${index} as ${name} };`);
  return { format: "module", source: statements.join("\n") };
}

/** Node reads every export at once, so a stand-in is handed over as something that reads it on first use. */
function imported(file: string, name: string): unknown {
  const module = moduleAt(file);
  const read = (): unknown => Reflect.get(namespaceOf(() => module, "node"), name);
  if (!module.standsIn?.(name)) return read();
  return new Proxy(function (): void {}, {
    get: (_, key): unknown => Reflect.get(read() as object, key),
    apply: (_, self, args): unknown => Reflect.apply(read() as () => unknown, self, args),
    construct: (_, args, target): object => Reflect.construct(read() as () => unknown, args, target) as object,
  });
}
