import { call } from "../bridge.ts";
import type { Getter, Module } from "../modules/module.ts";
import { namespaceOf } from "../modules/namespace.ts";
import { moduleAt } from "../modules/registry.ts";
import { useStandIn } from "../stand-in.ts";
import * as helpers from "./helpers.ts";
import * as spareHelpers from "./spare-helpers.ts";

interface Subpath {
  /** The names of the release that the built-in SDK stands for. */
  names: string[] | null;
  /** The installed SDK's own file, where we replace only the helpers that we have. */
  installed?: string;
}

/** A subpath of the SDK that we put together: each name is our own helper, the installed one, or a stand-in. */
export function subpathModule(subpath: string): Module {
  const described = call<Subpath>("sdk.subpath", subpath);
  const installed = described.installed ? moduleAt(described.installed) : undefined;
  const names = installed?.names() ?? described.names ?? [];
  const module: Module = {
    isESM: true,
    check(): void {},
    evaluate(): void {},
    has: (name) => names.includes(name),
    names: () => names,
    standsIn: (name) => !installed && !(name in helpers) && !(name in spareHelpers),
    getter(name): Getter | undefined {
      if (!names.includes(name)) return undefined;
      if (name in helpers) return (): unknown => Reflect.get(helpers, name);
      if (!installed && name in spareHelpers) return (): unknown => Reflect.get(spareHelpers, name);
      return installed?.getter(name) ?? ((): unknown => standIn(subpath, name));
    },
    required: () => namespace,
  };
  const namespace = namespaceOf(() => module, "require");
  return module;
}

function standIn(subpath: string, name: string): unknown {
  return useStandIn({
    code: "sdk-stand-in",
    message: `${name} from openclaw/plugin-sdk/${subpath} is not in the built-in SDK, so a stand-in was used`,
    fix: "Install the real one with `npm install --save-dev openclaw`, or name it with --sdk.",
    standIn: `openclaw/plugin-sdk/${subpath}#${name}`,
  });
}
