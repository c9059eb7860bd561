// Prints, as JSON, the tables of the unpacked release in the folder given.
//
// The package's dependencies are not installed, so its modules cannot be imported. Instead each top-level
// declaration is evaluated when it is first read, in a context in which all that comes from outside is inert.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";

const dist = path.resolve(process.argv.at(-1), "dist");
const list = (dir, pattern) => fs.readdirSync(dir).filter((name) => pattern.test(name)).map((name) => path.join(dir, name));
const read = (file) => fs.readFileSync(file, "latin1");
const sources = new Map([...list(dist, /\.m?js$/), path.join(dist, "plugins/runtime/index.js")].map((file) => [file, read(file)]));
const all = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

const context = vm.createContext();
const inert = new Proxy(function () {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => "" : key === Symbol.iterator ? () => [].values() : key === "then" ? undefined : inert),
  apply: () => inert,
  construct: () => inert,
});

/** Compiles the declaration of a name, which ends at the first unindented line that completes it. */
function declaration(file, name) {
  const source = sources.get(file);
  const start = source.search(new RegExp(`^(async function|function\\*?|class|const|let|var) ${name.replaceAll("$", "\\$")}[ (;]`, "m"));
  if (start < 0) return undefined;
  for (const end of source.slice(start).matchAll(/^(?=\S).*[;}]$/gm)) {
    const text = source.slice(start, start + end.index + end[0].length);
    try {
      return { text, run: vm.runInContext(`(function () { with (this) { return (() => { ${text.replaceAll("import.meta", "importMeta")}\nreturn ${name}; })(); } })`, context) };
    } catch {
      // Not complete yet.
    }
  }
  throw new Error(`cannot find the end of ${name} in ${file}`);
}

const aliases = (clause) => clause.split(", ").map((item) => item.split(" as ")).map(([name, alias = name]) => ({ name, alias }));

function lookUp(file, name) {
  const declared = declaration(file, name);
  if (declared) return declared.run.call(scopeOf(file));
  for (const [, clause, from] of sources.get(file).matchAll(/^import \{ (.*) \} from "(.*)";$/gm)) {
    const imported = aliases(clause).find(({ alias }) => alias === name);
    const other = path.resolve(path.dirname(file), from);
    if (!imported) continue;
    if (!sources.has(other)) return inert;
    const exported = all(sources.get(other), /^export \{ (.*) \};$/gm).flatMap(aliases).find(({ alias }) => alias === imported.name);
    return scopeOf(other)[exported.name];
  }
  return vm.runInContext("globalThis", context)[name] ?? (name === "undefined" ? undefined : inert);
}

const scopes = new Map();
function scopeOf(file) {
  const get = (values, name) => (typeof name === "symbol" || name in values ? values[name] : (values[name] = lookUp(file, name)));
  if (!scopes.has(file)) scopes.set(file, new Proxy(Object.create(null), { has: () => true, get }));
  return scopes.get(file);
}

const homes = new Map();
for (const [file, source] of sources) {
  for (const name of all(source, /\n(?:function|const|let) ([A-Za-z_]+)[ (;]/g)) if (!homes.has(name)) homes.set(name, file);
}
const value = (name) => (homes.has(name) ? scopeOf(homes.get(name))[name] : undefined);
const textOf = (name) => (homes.has(name) ? declaration(homes.get(name), name).text : "");
const items = (...names) => names.flatMap((name) => (typeof value(name) === "string" ? [value(name)] : Array.from(value(name) ?? [])));

/** A facade loads a bundled plugin when it is looked into, so its members stay unknown. */
function isFacade(member) {
  try {
    return !Object.keys(member);
  } catch {
    return true;
  }
}

/** The paths of the API's functions and of its other members, as register gets it. */
function members() {
  const record = new Proxy({ id: "probe", origin: "bundled", status: "loaded", enabled: true }, { get: (known, key) => known[key] });
  const registry = value("createPluginRegistry")({ logger: inert, runtime: value("createPluginRuntime")(), coreGatewayHandlers: {} });
  registry.registry.plugins.push(record);
  const found = { functions: [], values: [] };
  const walk = (holder, prefix) => {
    for (const key of Object.keys(holder)) {
      const member = holder[key];
      const isData = /^(config|pluginConfig|logger|lifecycle\.signal|runtime\.(version|agent\.defaults))$/.test(prefix + key);
      if (isData || Object(member) !== member || isFacade(member)) found.values.push(prefix + key);
      else if (typeof member === "function") found.functions.push(prefix + key);
      else walk(member, `${prefix}${key}.`);
    }
  };
  walk(registry.createApi(record, { config: {}, pluginConfig: {}, registrationMode: "full" }), "");
  return found;
}

/** The keys that a function reads from the object that it is given. */
function keysRead(name, prefix) {
  const keys = [];
  value(name)?.(new Proxy({}, { get: (_, key) => void (typeof key === "string" && keys.push(prefix + key)) }));
  return keys;
}

/** The keys under openclaw in package.json. No one function reads them, so these come from the types. */
function packageKeys() {
  const older = path.join(dist, "plugin-sdk/src/plugins/manifest.d.ts");
  const types = (fs.existsSync(older) ? [older] : list(dist, /\.d\.m?ts$/)).map(read).filter((text) => text.includes("type OpenClawPackageManifest ="));
  const keysOf = (name) => types.flatMap((text) => all(text, new RegExp(`type ${name} = \\{(\\n[^]*?)\\n\\}`, "g")))
    .flatMap((body) => all(body, new RegExp(`\\n${/ +/.exec(body)[0]}(\\w+)\\??:`, "g")));
  return [...keysOf("OpenClawPackageManifest"), ...keysOf("PluginPackageInstall").map((key) => `install.${key}`)];
}

/** Where there is an alias for the root barrel, the host gives plugins that, and not the file that package.json names. */
function rootBarrel() {
  const alias = path.join(dist, "plugin-sdk/root-alias.cjs");
  if (!fs.existsSync(alias)) return undefined;
  const forwarded = all(read(path.join(dist, "plugin-sdk/compat.js")), /^export \{ (.*) \};$/gm).flatMap(aliases).map((item) => item.alias);
  return [...forwarded, ...all(read(alias), /const fastExports = \{([^}]*)/g)[0].match(/\w+/g)];
}

/** Each rule of tables.go, by the code that enforces it. */
const rules = {
  "tools-declared": /must declare contracts\.tools/,
  "synchronous-register": /register must be synchronous/,
  "named-custom-hook": /(Value\(.{0,80}|throw new Error\()"hook registration missing name"/,
  "activate-alias": /\.register \?\? \w+\.activate/,
  "own-sdk": /function buildPluginLoaderAliasMap\(modulePath\)/,
  "source-copied": /Plugin source contains a directory cycle/,
  "turn-copy": /function adoptRuntimeContextEngineRegistrations/,
  "durable-turns": /transcript fencing is not declared/,
  "compiled-entry": /requires compiled runtime output/,
  "plugin-api-at-load": /requires plugin API .{0,120}skipping/,
};
const enforcing = Array.from(sources.values()).filter((source) => /contracts\.tools|hook registration|must be synchronous|compiled runtime|directory cycle|adoptRuntime|transcript fencing|plugin API|missing register|LoaderAliasMap/.test(source));
const enforced = Object.keys(rules).filter((rule) => enforcing.some((source) => rules[rule].test(source)));
const startup = textOf("shouldConsiderForGatewayStartup");
if (startup.includes("onStartup") && !startup.includes("sidecar")) enforced.push("startup-declared");

console.log(JSON.stringify({
  ...members(),
  hooks: items("pluginHookNameSet"),
  "conversation-hooks": items("conversationHookNameSet"),
  "prompt-hooks": items("promptInjectionHookNameSet"),
  "manifest-keys": [...all(textOf("loadPluginManifest"), /\braw\.(\w+)/g), ...keysRead("normalizeManifestContracts", "contracts."), ...keysRead("normalizeManifestActivation", "activation.")],
  "package-keys": packageKeys(),
  tools: items("CORE_TOOL_DEFINITIONS", "CORE_TOOL_FACTORY_DESCRIPTORS").map((tool) => tool.id ?? tool.name),
  commands: all(textOf("getReservedCommands") || textOf("validateCommandName"), /^\t\t"([a-z]+)",?$/gm),
  "cli-commands": ["CORE_CLI_COMMAND_DESCRIPTORS", "coreCliCommandCatalog", "SUB_CLI_DESCRIPTORS", "subCliCommandCatalog", "subCliCommandDescriptors"].flatMap((name) => all(textOf(name), /^\t+name: "([a-z-]+)"/gm)),
  "chat-commands": all(textOf("buildBuiltinChatCommands") || textOf("buildChatCommands"), /(?:defineBuiltinCommand\(|defineChatCommand\(\{\s+key: )"([a-z-]+)"/g),
  "custom-hook-events": items("KNOWN_INTERNAL_HOOK_EVENT_FAMILIES", "KNOWN_INTERNAL_HOOK_EVENT_KEYS"),
  "gateway-methods": items(["CORE_GATEWAY_METHOD_SPECS", "CORE_GATEWAY_METHOD_SPEC_LIST", "BASE_METHODS"].find((name) => homes.has(name))).map((spec) => (typeof spec === "string" ? spec : (spec.name ?? spec[0]))),
  "session-slots": items("SESSION_ENTRY_RESERVED_SLOT_KEYS", "RETIRED_SESSION_SLOT_KEYS"),
  "node-commands": items("NODE_SYSTEM_RUN_COMMANDS", "NODE_EXEC_APPROVALS_COMMANDS", "NODE_SYSTEM_NOTIFY_COMMAND"),
  "private-node-commands": items("NODE_WORKER_PRIVATE_COMMANDS"),
  rules: enforced,
  "js:index": rootBarrel(),
}));
