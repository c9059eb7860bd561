// What Go knows about modules. An image holds the answers that a plugin's earlier runtimes asked for.
import { call } from "../bridge.ts";

type Compiled = ReturnType<typeof __openclawModule>;

interface Answers {
  resolved: Record<string, string>;
  described: Record<string, unknown>;
  compiled: Record<string, boolean>;
}

const resolved = new Map<string, string>();
const described = new Map<string, unknown>();
const compiled = new Map<string, { run: Compiled; readsLastMatch: boolean }>();

/** Asks for all the answers at once, and returns the files that they describe. No module runs. */
export function link(): string[] {
  const answers = call<Answers>("link.answers");
  for (const [key, file] of Object.entries(answers.resolved)) resolved.set(key, file);
  for (const [file, description] of Object.entries(answers.described)) described.set(file, description);
  for (const [file, readsLastMatch] of Object.entries(answers.compiled)) compiled.set(file, { run: __openclawModule(file), readsLastMatch });
  return Object.keys(answers.described);
}

export function resolveFile(specifier: string, importer: string, kind: string): string {
  return resolved.get(`${kind}\0${importer}\0${specifier}`) ?? call("module.resolve", { specifier, importer, kind });
}

export function describe<Description>(file: string): Description {
  return (described.get(file) ?? call("module.describe", file)) as Description;
}

export function compile(file: string): { run: Compiled; readsLastMatch: boolean } {
  return compiled.get(file) ?? { readsLastMatch: call<boolean>("module.compile", file), run: __openclawModule(file) };
}
