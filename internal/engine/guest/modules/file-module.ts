import { call } from "../bridge.ts";
import { Declarations } from "./declarations.ts";
import { compile, describe } from "./links.ts";
import { type Getter, type Module, ValueModule } from "./module.ts";
import { type Interop, namesOf, namespaceOf } from "./namespace.ts";
import { hostModule, instanceAt, resolve } from "./registry.ts";

interface Import {
  specifier: string;
  star?: boolean;
  names?: string[];
}

interface Description {
  esm?: boolean;
  exports?: string[];
  imports?: Import[];
  needs?: Record<string, string>;
  timings: ("now" | "linked" | "checked" | "on-use")[];
  firstAwait?: number;
  typeScript: boolean;
  linkedByNode: boolean;
  dir: string;
}

export interface CommonJSModule {
  id: string;
  filename: string;
  path: string;
  exports: unknown;
  loaded: boolean;
  require: (specifier: string) => unknown;
  children: never[];
  paths: never[];
}

function requireModule(): typeof import("./require.ts") {
  return hostModule("modules/require.ts");
}

function missingName(module: Module, names: string[]): string | undefined {
  return module.isESM ? names.find((name) => !module.has(name)) : module.missingName?.(names);
}

/**
 * A module read from a file. With export statements it is an ES module, and otherwise its value is module.exports.
 * Its own code knows it as `__link`.
 */
export class FileModule extends ValueModule implements Link {
  #file: string;
  #copy: string;
  #described?: Description;
  #targets: Module[] = [];
  #linked = false;
  #started = false;
  /** Set while import() waits for a top-level await, here or below. */
  #pending?: Promise<void>;
  #failure?: { error: unknown };
  #getters: Record<string, Getter> = {};
  #declarations?: Declarations;
  #commonJS?: CommonJSModule;
  #namespace?: object;
  #meta?: object;

  constructor(file: string, copy = "") {
    super();
    this.#file = file;
    this.#copy = copy;
  }

  get #description(): Description {
    return (this.#described ??= describe<Description>(this.#file));
  }

  get #interop(): Interop {
    return this.#description.linkedByNode ? "node" : "typescript";
  }

  override get isESM(): boolean {
    return this.#description.esm === true;
  }

  check(): void {
    void this.#description;
  }

  link(): void {
    // What CommonJS requires shows only when it runs.
    if (!this.isESM) return this.evaluate();
    if (this.#failure) throw this.#failure.error;
    if (this.#linked || this.#started) return;
    this.#linked = true;
    try {
      for (const index of this.#description.timings.keys()) this.#load(index);
    } catch (error) {
      this.#failure = { error };
      throw error;
    }
  }

  override evaluate(): void {
    if (this.#failure) throw this.#failure.error;
    if (this.#started || this.#pending) return;
    if (this.#description.firstAwait) call("module.refuseAwait", this.#file);
    this.#run();
  }

  awaits(seen: Set<Module>): boolean {
    if (this.#pending) return true;
    if (this.#started || seen.has(this)) return false;
    seen.add(this);
    try {
      const { firstAwait, timings } = this.#description;
      return Boolean(firstAwait) || timings.some((timing, index) => (timing === "now" || timing === "linked") && this.#target(index).awaits?.(seen));
    } catch {
      // Evaluating the module gives the same error, with its line.
      return false;
    }
  }

  async evaluateAsync(importers: Module[] = []): Promise<void> {
    if (importers.includes(this)) return;
    if (!this.awaits(new Set())) return this.evaluate();
    await (this.#pending ??= Promise.resolve().then(() => this.#runAfterImports([...importers, this])));
  }

  async #runAfterImports(importers: Module[]): Promise<void> {
    try {
      for (const [index, timing] of this.#description.timings.entries()) {
        if (timing === "now" || timing === "linked") await this.#target(index).evaluateAsync?.(importers);
      }
      await this.#run();
    } catch (error) {
      this.#started = true;
      this.#failure = { error };
      throw error;
    } finally {
      this.#pending = undefined;
    }
  }

  /** Returns a promise if the module has a top-level await. */
  #run(): unknown {
    const { esm, typeScript, dir } = this.#description;
    const file = this.#file;
    this.#started = true;
    try {
      const { run, readsLastMatch } = compile(file);
      if (readsLastMatch) hostModule<typeof import("../language/last-match.ts")>("language/last-match.ts").rememberMatches();
      if (file.startsWith("openclaw:") || (esm && !typeScript)) return run(this);
      const require = requireModule().createRequire(file, typeScript, this.#copy);
      const module = (this.#commonJS = { id: file, filename: file, path: dir, exports: {}, loaded: false, require, children: [], paths: [] });
      const result = run.call(module.exports, this, module.exports, require, module, file, dir);
      this.#commonJS.loaded = true;
      return result;
    } catch (error) {
      this.#failure = { error };
      throw error;
    }
  }

  required(): unknown {
    if (this.#description.firstAwait) call("module.refuseAwait", this.#file);
    this.evaluate();
    if (!this.isESM) return this.#commonJS?.exports;
    return (Object.hasOwn(this.#getters, "module.exports") ? this.getter("module.exports")?.() : undefined) ?? (this.#namespace ??= namespaceOf(() => this, "require"));
  }

  override has(name: string, seen?: Set<Module>): boolean {
    const { esm, exports } = this.#description;
    if (!esm) return super.has(name);
    return exports?.includes(name) === true || this.#starWith(name, seen ?? new Set()) !== undefined;
  }

  missingName(names: string[]): string {
    return call("module.missing", { file: this.#file, names });
  }

  override names(seen = new Set<Module>()): string[] {
    if (!this.isESM) return super.names();
    const starred = [...this.#stars(seen)].flatMap((star) => star.names(seen)).filter((name) => name !== "default");
    return [...(this.#description.exports ?? []), ...starred];
  }

  override getter(name: string): Getter | undefined {
    if (!this.isESM) return super.getter(name);
    this.evaluate();
    if (!Object.hasOwn(this.#getters, name)) return this.#starWith(name, new Set())?.getter(name);
    const { needs } = this.#description;
    if (needs && Object.hasOwn(needs, name)) (this.#declarations ??= new Declarations()).need(BigInt(`0x${needs[name]}`));
    return this.#getters[name];
  }

  #starWith(name: string, seen: Set<Module>): Module | undefined {
    return name === "default" ? undefined : this.#stars(seen).find((star) => star.has(name, seen));
  }

  *#stars(seen: Set<Module>): Generator<Module, undefined> {
    seen.add(this);
    for (const [index, { star }] of (this.#description.imports ?? []).entries()) {
      if (star && !seen.has(this.#target(index))) yield this.#target(index);
    }
  }

  #target(index: number): Module {
    return (this.#targets[index] ??= this.#imported(this.#description.imports?.[index]?.specifier ?? "", "import"));
  }

  #imported(specifier: string, kind: "import" | "esm"): Module {
    const importer = this.#file;
    const file = resolve(specifier, importer, kind);
    if (file.endsWith(".json") && !this.#description.typeScript && !call<boolean>("module.typed", { specifier, importer })) {
      throw requireModule().missingType(specifier);
    }
    return instanceAt(file, specifier, this.#copy);
  }

  /** What import() does, once the importer's own code has yielded. */
  async dynamic(specifier: unknown): Promise<object> {
    const target = this.#imported(String(specifier), "esm");
    if (target.evaluateAsync) await target.evaluateAsync();
    else target.evaluate();
    return namespaceOf(() => target, this.#interop);
  }

  export(getters: Record<string, Getter>): void {
    this.#getters = getters;
  }

  bind(index: number, byName?: boolean): object {
    return (byName ? namesOf : namespaceOf)(() => this.#target(index), this.#interop);
  }

  load(index: number): void {
    if (this.#description.timings[index] !== "on-use") this.#load(index);
  }

  defer(initialise: () => void): void {
    (this.#declarations ??= new Declarations()).add(initialise);
  }

  import(specifier: unknown): Promise<object> {
    return Promise.resolve().then(() => this.dynamic(specifier));
  }

  throwing(): object {
    return hostModule<typeof import("../thrown.ts")>("thrown.ts").traceThrow();
  }

  get meta(): object {
    return (this.#meta ??= requireModule().importMeta(this.#file, this.#description.dir, this.#description.typeScript));
  }

  #load(index: number): void {
    const target = this.#target(index);
    target.check();
    const { specifier, names = [] } = this.#description.imports?.[index] ?? {};
    const missing = this.#interop === "node" ? missingName(target, names) : undefined;
    if (missing) throw requireModule().missingExport(specifier ?? "", missing);
    const timing = this.#description.timings[index];
    if (timing === "now") target.evaluate();
    else if (timing === "linked") target.link?.();
  }
}
