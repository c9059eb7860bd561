// The first script that the embedded engine runs. It links the module system, which then loads everything else.
// It has no imports, because nothing could follow them yet.

interface BootDescription {
  imports?: { specifier: string }[];
}

const booted = new Map<string, object>();

function ask<Response>(operation: string, request: unknown): Response {
  return (JSON.parse(__openclawCall(operation, JSON.stringify(request))) as { value: Response }).value;
}

function exportsOf(file: string): object {
  const known = booted.get(file);
  if (known) return known;
  const exported = {};
  booted.set(file, exported);
  const { imports = [] } = ask<BootDescription>("module.describe", file);
  const imported = imports.map(({ specifier }) => exportsOf(ask("module.resolve", { specifier, importer: file })));
  __openclawModule(file)({
    export(getters): void {
      for (const [name, get] of Object.entries(getters)) Object.defineProperty(exported, name, { get, enumerable: true });
    },
    bind: (index): object => imported[index] ?? {},
    load(): void {},
  });
  return exported;
}

(exportsOf("openclaw:host/modules/registry.ts") as typeof import("./modules/registry.ts")).start(booted);
