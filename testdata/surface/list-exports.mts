// Prints what the TypeScript checker says each SDK entry point exports, in the form of exports-2026.9.6.json.
//   node list-exports.mts TYPESCRIPT_PACKAGE SDK_FOLDER
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type TS from "typescript";

type Listing = Record<"exports" | "deprecated" | "callable" | "typeOnly", string[]>;

const ts: typeof TS = createRequire(import.meta.url)(process.argv[2]);
const root = realpathSync(process.argv[3]);
const inventory = join(root, "scripts/lib/plugin-sdk-entrypoints.json");

function readJson<T>(file: string): T {
  return JSON.parse(readFileSync(file, "utf8"));
}

function entryFiles(): [string, string][] {
  if (existsSync(inventory)) {
    return readJson<string[]>(inventory).map((name) => [name, join(root, "src/plugin-sdk", `${name}.ts`)]);
  }
  const { exports } = readJson<{ exports: Record<string, { types?: string }> }>(join(root, "package.json"));
  return Object.entries(exports).flatMap(([key, { types }]): [string, string][] =>
    types && key.startsWith("./plugin-sdk") ? [[key.slice("./plugin-sdk/".length) || "index", join(root, types)]] : [],
  );
}

function projectOptions(): TS.CompilerOptions {
  const file = join(root, "tsconfig.json");
  if (!existsSync(file)) return {};
  return ts.parseJsonConfigFileContent(ts.readConfigFile(file, ts.sys.readFile).config, ts.sys, root).options;
}

const entries = entryFiles().sort(([a], [b]) => (a < b ? -1 : 1));
const program = ts.createProgram(
  entries.map(([, file]) => file),
  {
    ...projectOptions(),
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    target: ts.ScriptTarget.ES2022,
    strict: false,
    types: [],
  },
);
const checker = program.getTypeChecker();

function isDeprecated(symbol: TS.Symbol): boolean {
  return symbol.getJsDocTags(checker).some(({ name }) => name === "deprecated");
}

function hasTypeOnlyLink(symbol: TS.Symbol | undefined, seen = new Set<TS.Symbol>()): boolean {
  if (!symbol || !(symbol.flags & ts.SymbolFlags.Alias) || seen.has(symbol)) return false;
  if (symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration)) return true;
  return hasTypeOnlyLink(checker.getImmediateAliasedSymbol(symbol), seen.add(symbol));
}

function list(file: string): Listing {
  const listing: Listing = { exports: [], deprecated: [], callable: [], typeOnly: [] };
  const source = program.getSourceFile(file);
  if (!source) throw new Error(`cannot read ${file}`);
  const module = checker.getSymbolAtLocation(source);
  if (!module) return listing;
  for (const symbol of checker.getExportsOfModule(module)) {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const type = checker.getTypeOfSymbolAtLocation(target, target.valueDeclaration ?? target.declarations?.[0] ?? source);
    const isValue = target.flags & ts.SymbolFlags.Value && checker.getPropertyOfType(checker.getTypeOfSymbol(module), symbol.name);
    listing.exports.push(symbol.name);
    if (isDeprecated(symbol) || isDeprecated(target)) listing.deprecated.push(symbol.name);
    if (type.getCallSignatures().length > 0) listing.callable.push(symbol.name);
    if (!isValue || hasTypeOnlyLink(symbol)) listing.typeOnly.push(symbol.name);
  }
  for (const names of Object.values(listing)) names.sort();
  return listing;
}

console.log(`{\n${entries.map(([name, file]) => `${JSON.stringify(name)}:${JSON.stringify(list(file))}`).join(",\n")}\n}`);
