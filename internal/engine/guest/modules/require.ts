import { call } from "../bridge.ts";
import { refusal, warnAndRefuse } from "../findings.ts";
import { isLive } from "../live/mode.ts";
import { namespaceOf } from "./namespace.ts";
import { moduleAt, resolve } from "./registry.ts";

declare const URL: new (input: string, base: string) => { href: string };

export interface Require {
  (specifier: string): unknown;
  resolve(specifier: string): string;
  cache: object;
  extensions: object;
  main: undefined;
}

/** The `require` of a file, given by path or URL. */
export function createRequire(importer: string, typeScript = false, copy = ""): Require {
  const resolveFile = (specifier: string): string => resolve(specifier, importer, typeScript ? "compiled" : "require");
  const load = (specifier: string): unknown => {
    const target = moduleAt(resolveFile(specifier), copy);
    const value = target.required();
    return typeScript && target.isESM ? namespaceOf(() => target, "typescript") : value;
  };
  return Object.assign(load, { resolve: resolveFile, cache: {}, extensions: {}, main: undefined });
}

export function importMeta(file: string, dir: string, typeScript: boolean): object {
  const url = (resolved: string): string => (/^(node|data):/.test(resolved) ? resolved : call("module.url", resolved));
  return {
    url: url(file),
    filename: file,
    dirname: dir,
    main: false,
    resolve(specifier: string): string {
      try {
        return url(resolve(specifier, file, "esm"));
      } catch (error) {
        // Node answers for a relative path though it is a folder, or nothing is there.
        if (/^\.\.?\//.test(specifier)) return new URL(specifier, url(file)).href;
        throw error;
      }
    },
    // The host's TypeScript compiler adds this one.
    get env(): unknown {
      return typeScript ? (moduleAt("node:process").required() as { env: unknown }).env : undefined;
    },
  };
}

export function missingType(specifier: string): Error {
  const message = `Module "${specifier}" needs an import attribute of "type: json"`;
  const fix = 'End the statement with `with { type: "json" }`, or give import() `{ with: { type: "json" } }`.';
  return Object.assign(refusal({ code: "missing-import-attribute", message, fix }, TypeError), { code: "ERR_IMPORT_ATTRIBUTE_MISSING" });
}

export function missingExport(specifier: string, name: string): Error {
  const message = `The requested module '${specifier}' does not provide an export named '${name}'`;
  return refusal({ code: "missing-export", message }, SyntaxError);
}

export function refuseAddon(file: string): never {
  throw warnAndRefuse({ code: "native-addon", message: `the embedded engine cannot load the native addon ${file}${isLive ? "; use --engine node" : ""}` });
}
