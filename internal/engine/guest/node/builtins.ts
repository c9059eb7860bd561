import { hostModule, moduleAt } from "../modules/registry.ts";
import { lackingFunction } from "./lacking.ts";
import { defineMembers } from "./members.ts";
import { completed, membersOf, shapeOf } from "./shape.ts";

/** Makes what `require("node:<name>")` returns: Node's names, with our implementation behind those that have one. */
export function builtin(name: string): unknown {
  const shape = shapeOf(name);
  const implemented = implementationOf(name);
  const whole = implemented.default ?? (shape.callable ? lackingFunction(`node:${name}`) : undefined);
  if (whole) return completed(whole, shape, `node:${name}`);
  const exported = {};
  const members = membersOf(shape, `node:${name}.`, exported);
  for (const member of Object.keys(implemented)) {
    if (member in members) members[member] = (): unknown => implemented[member];
  }
  return defineMembers(exported, members);
}

/** The one instance of a builtin, as plugins see it and may have patched it. */
export function builtinModule<Exports = Record<string, unknown>>(name: string): Exports {
  return moduleAt(`node:${name}`).required() as Exports;
}

function implementationOf(name: string): Record<string, unknown> {
  const path = `builtins/${name}.ts`;
  try {
    moduleAt(`openclaw:host/${path}`).check();
  } catch {
    return {};
  }
  return hostModule(path);
}
