import { call } from "../bridge.ts";
import type { Getter, Module } from "../modules/module.ts";
import { namespaceOf } from "../modules/namespace.ts";
import * as helpers from "./helpers.ts";
import { readStandIn } from "./stand-in.ts";

/** A subpath of the built-in SDK: the names of the real release, each our own helper or else a stand-in. */
export function subpathModule(subpath: string): Module {
  const names = call<string[] | null>("sdk.names", subpath) ?? [];
  const module: Module = {
    isESM: true,
    check(): void {},
    evaluate(): void {},
    has: (name) => names.includes(name),
    names: () => names,
    getter(name): Getter | undefined {
      if (!names.includes(name)) return undefined;
      return name in helpers ? (): unknown => Reflect.get(helpers, name) : (): unknown => readStandIn(subpath, name);
    },
    required: () => namespace,
  };
  const namespace = namespaceOf(() => module, "require");
  return module;
}
