// Node loads its builtins, addons, dependencies and the installed SDK. The author's code and the built-in SDK go
// through our loader, as on the embedded engine. Each side can import from the other.
import { call } from "../bridge.ts";
import { explained } from "../findings.ts";
import { isLive } from "../live/mode.ts";
import { ValueModule } from "../modules/module.ts";
import { loadElsewhere, resolve } from "../modules/registry.ts";
import { facadeOf } from "./facade.ts";
import type { HookContext, Process } from "./node-api.ts";

declare const process: Process;
declare function __openclawImport(url: string): Promise<unknown>;

const { createRequire, registerHooks } = process.getBuiltinModule("module");
const { fileURLToPath, pathToFileURL } = process.getBuiltinModule("url");
const { isModuleNamespaceObject } = process.getBuiltinModule("util").types;

class NativeModule extends ValueModule {
  #file: string;
  #loaded?: { value: unknown };

  constructor(file: string) {
    super();
    this.#file = file;
  }

  override get isESM(): boolean {
    return isModuleNamespaceObject(this.required());
  }

  check(): void {}

  missingName(names: string[]): string | undefined {
    if (this.#file.startsWith("node:")) return names.find((name) => name !== "default" && !this.has(name));
    return this.#file.endsWith(".node") ? undefined : call("module.missing", { file: this.#file, names });
  }

  required(): unknown {
    try {
      return (this.#loaded ??= { value: createRequire(process.execPath)(this.#file) }).value;
    } catch (error) {
      throw error instanceof Error ? recognised(error, this.#file) : error;
    }
  }

  /** Unlike `require`, this can wait for a top-level await. */
  async evaluateAsync(): Promise<void> {
    try {
      this.evaluate();
    } catch (error) {
      if ((error as { code?: string }).code !== "ERR_REQUIRE_ASYNC_MODULE") throw error;
      this.#loaded = { value: await __openclawImport(pathToFileURL(this.#file).href) };
    }
  }
}

/** Gives the failures of Node's loader the codes that ours has for them. */
function recognised(error: Error & { code?: string }, file: string): Error {
  if (error.code === "ERR_REQUIRE_ASYNC_MODULE") {
    return explained(error, { code: "top-level-await", message: `top-level await is not allowed, because OpenClaw loads plugins synchronously (in or below ${file})` });
  }
  if (!(error instanceof SyntaxError)) return error;
  if (/does not provide an export named|^Named export /.test(error.message)) return explained(error, { code: "missing-export", message: error.message });
  const isFromCompiler = /\n +at (compileSourceTextModule|wrapSafe) /.test(String(error.stack));
  return isFromCompiler ? explained(error, { code: "syntax-error", message: `syntax error: ${error.message} (in or below ${file})` }) : error;
}

function isNative(file: string): boolean {
  return file.startsWith("node:") || (!file.startsWith("openclaw:") && call<boolean>("module.native", file));
}

function kindOf({ conditions }: HookContext): "import" | "require" {
  return [...(conditions ?? [])].includes("import") ? "import" : "require";
}

function resolveInGo(specifier: string, context: HookContext): object {
  const file = resolve(specifier, context.parentURL ?? process.execPath, kindOf(context));
  return { url: /^(openclaw|node):/.test(file) ? file : pathToFileURL(file).href, shortCircuit: true };
}

export function shareModulesWithNode(): void {
  loadElsewhere((file) => (isNative(file) ? new NativeModule(file) : undefined));
  registerHooks({
    resolve(specifier, context, next) {
      if (/^@?openclaw\/plugin-sdk(\/|$)/.test(specifier)) return resolveInGo(specifier, context);
      try {
        return next(specifier, context);
      } catch (error) {
        // Where Node gives up, the host's loader is more lenient, and a failure gets its code and remedy.
        if (context.parentURL?.startsWith("file:")) return resolveInGo(specifier, context);
        throw error;
      }
    },
    load(url, context, next) {
      const file = url.startsWith("file:") ? fileURLToPath(url) : url;
      const isOurs = /^(file|openclaw):/.test(url) && !file.endsWith(".json") && !isNative(file);
      if (isOurs) return { ...facadeOf(file, kindOf(context)), shortCircuit: true };
      const source = isLive && url.startsWith("file:") && call<string>("sdk.seamSource", file);
      return source ? { format: "module", source, shortCircuit: true } : next(url, context);
    },
  });
}
