import { registerHooks } from "../modules/hooks.ts";
import { createRequire as requireFor, type Require } from "../modules/require.ts";
import { codedError } from "../node/errors.ts";
import { lackingFunction } from "../node/lacking.ts";
import { path } from "../node/path/native.ts";
import { shapeOf } from "../node/shape.ts";

let names: string[] | undefined;

export function isBuiltin(name: string): boolean {
  names ??= shapeOf("module").values?.builtinModules as string[];
  return names.includes(name) || names.includes(String(name).replace(/^node:/, ""));
}

function createRequire(filename: unknown): Require {
  const importer = String(filename);
  if (!importer.startsWith("file:") && !path.isAbsolute(importer)) {
    const expected = "must be a file URL object, file URL string, or absolute path string";
    throw codedError("ERR_INVALID_ARG_VALUE", `The argument 'filename' ${expected}. Received ${typeof filename === "string" ? `'${filename}'` : importer}`);
  }
  // A folder stands for a file in it.
  return requireFor(/[\\/]$/.test(importer) ? `${importer}index.js` : importer);
}

export default Object.assign(lackingFunction("node:module.Module"), {
  createRequire,
  isBuiltin,
  registerHooks,
  // Imports of a builtin already see changes to it, and our own cache needs no asking.
  syncBuiltinESMExports(): void {},
  flushCompileCache(): void {},
  getCompileCacheDir(): void {},
  enableCompileCache: (): object => ({ status: 3 }),
  findSourceMap(): void {},
});
