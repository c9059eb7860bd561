// load.mjs PACKAGE PLUGINS.json RESULT.json: has a real release load each plugin alone, and writes what came of it.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

const [host, pluginsFile, resultFile] = process.argv.slice(2);
const dist = path.join(host, "dist");
const chunks = fs.readdirSync(dist).filter((name) => /\.m?js$/.test(name)).map((name) => path.join(dist, name));

async function hostFunction(...names) {
  const exported = new RegExp(`^export \\{.* (?:${names.join("|")}) as ([\\w$]+)[, ]`, "m");
  for (const file of chunks) {
    const alias = exported.exec(fs.readFileSync(file, "latin1"))?.[1];
    if (alias) return (await import(pathToFileURL(file)))[alias];
  }
  throw new Error(`${host} has no ${names[0]}`);
}

const load = await hostFunction("loadOpenClawPlugins");
const startup = await hostFunction("resolveGatewayStartupPluginIds", "loadGatewayStartupPluginPlan");
const logger = { debug() {}, info() {}, warn() {}, error() {} };
const results = {};
for (const { name, id, dir, entry, slots } of JSON.parse(fs.readFileSync(pluginsFile, "utf8"))) {
  const config = { plugins: { load: { paths: [dir] }, allow: [id], entries: { [id]: entry }, slots: slots ?? { memory: "none" } } };
  const registry = load({ config, logger, cache: false, onlyPluginIds: [id] });
  const record = registry.plugins.find((plugin) => plugin.id === id && plugin.origin === "config");
  const dropped = registry.diagnostics.filter((d) => d.pluginId === id && (d.level === "error" || /^unknown typed hook|missing name/.test(d.message)));
  let fault = record?.status === "loaded" ? dropped[0]?.message : (record?.error ?? dropped[0]?.message ?? "not found");
  if (!fault && record.services.length > 0 && record.channelIds.length === 0) {
    const plan = startup({ config, env: process.env });
    if (!(plan.pluginIds ?? plan).includes(id)) fault = "the gateway does not start it";
  }
  results[name] = fault?.split("\n")[0].replaceAll(/(file:\/\/)?(?<![\w.@-])\/[\w./@-]+/g, "<path>") ?? "";
}
fs.writeFileSync(resultFile, JSON.stringify(results));
process.exit(0);
