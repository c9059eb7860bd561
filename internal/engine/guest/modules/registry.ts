import { call } from "../bridge.ts";
import { FileModule } from "./file-module.ts";
import { resolveFile } from "./links.ts";
import { type Module, ProvidedModule } from "./module.ts";

/** The kinds of the Go package resolve. */
export type Kind = "import" | "require" | "compiled" | "esm";

const hostPrefix = "openclaw:host/";
const builtinSdkPrefix = "openclaw:sdk/";

const modules = new Map<string, Module>();
let resolver = resolveUnhooked;
let elsewhere: ((file: string) => Module | undefined) | undefined;

/** Takes over from the boot script, whose modules keep their one instance. */
export function start(booted: Map<string, object>): void {
  for (const [file, exported] of booted) modules.set(file, new ProvidedModule(() => exported));
  hostModule<{ install(): void }>(call("engine.adapter")).install();
}

/** Lets an engine that has a loader of its own take the modules that it wants. */
export function loadElsewhere(take: typeof elsewhere): void {
  elsewhere = take;
}

/** Lets a plugin's hooks take part in resolution. */
export function resolveThrough(hooked: typeof resolve): void {
  resolver = hooked;
}

export function resolve(specifier: string, importer: string, kind: Kind): string {
  return resolver(specifier, importer, kind);
}

export function resolveUnhooked(specifier: string, importer: string, kind: Kind): string {
  return resolveFile(specifier, importer, kind);
}

/** The one instance of a resolved module. Nothing is read or evaluated yet. A later copy of the plugin has its own instances of the author's modules. */
export function moduleAt(file: string, copy = ""): Module {
  if (copy && !call<boolean>("module.own", file)) copy = "";
  let found = modules.get(copy + file);
  if (!found) modules.set(copy + file, (found = elsewhere?.(file) ?? create(file, copy)));
  return found;
}

/** Like `moduleAt`. Node makes a new instance of an ES module for each query or fragment in a specifier. */
export function instanceAt(file: string, specifier: string, copy = ""): Module {
  const module = moduleAt(file, copy);
  if (!specifier.includes("?") && !specifier.includes("#")) return module;
  const suffix = /^(?:\.|file:)[^?#]*([?#].+)$/.exec(specifier)?.[1];
  if (!suffix || file.endsWith(suffix) || !(module instanceof FileModule) || !module.isESM) return module;
  let found = modules.get(copy + file + suffix);
  if (!found) modules.set(copy + file + suffix, (found = new FileModule(file, copy)));
  return found;
}

/** Loads one of our own modules, for code that runs too early to import it or chooses it at run time. */
export function hostModule<Exports>(path: string): Exports {
  return moduleAt(hostPrefix + path).required() as Exports;
}

function create(file: string, copy: string): Module {
  if (file.startsWith("node:")) {
    const module = file.slice("node:".length);
    return Object.assign(new ProvidedModule(() => hostModule<typeof import("../node/builtins.ts")>("node/builtins.ts").builtin(module)), {
      missingName: (names: string[]): string => call("builtin.missing", { module, names }),
    });
  }
  if (file.startsWith(builtinSdkPrefix)) {
    return hostModule<typeof import("../sdk/subpath.ts")>("sdk/subpath.ts").subpathModule(file.slice(builtinSdkPrefix.length));
  }
  if (file.endsWith(".node")) {
    return new ProvidedModule(() => hostModule<typeof import("./require.ts")>("modules/require.ts").refuseAddon(file));
  }
  return new FileModule(file, copy);
}
