// Records what Node's builtin modules and globals consist of. With Node 24 on Linux, in this folder:
//
//   node shapes.mjs > shapes.txt
//
// Each line is a name, a space and a Shape (../host/node/shape.ts).
import { builtinModules, createRequire } from "node:module";

const require = createRequire(import.meta.url);
const names = builtinModules.filter((name) => !name.startsWith("_")).map((name) => name.replace("node:", ""));
const modules = new Map(names.map((name) => [name, require(`node:${name}`)]));

// These describe one machine or one run, or are too large to carry.
const unrecorded = {
  module: "_cache _pathCache globalPaths",
  os: "EOL devNull",
  process: "_events _eventsCount arch argv argv0 config env execArgv execPath moduleLoadList pid platform ppid release report title",
  tls: "rootCertificates",
};

const isPlain = (value) => Array.isArray(value) || [null, Object.prototype].includes(Object.getPrototypeOf(value));
const isConstant = (value) =>
  value === null || ["string", "number", "boolean"].includes(typeof value) ||
  (typeof value === "object" && isPlain(value) && Object.values(value).every(isConstant));
const staticsOf = (value) => Object.getOwnPropertyNames(value).filter((key) => !["length", "name", "prototype", "arguments", "caller"].includes(key));

function shapeOf(path, holder, keys, depth = 0) {
  const shape = {};
  const list = (kind, key) => (shape[kind] = shape[kind] ? `${shape[kind]} ${key}` : key);
  const put = (kind, key, value) => ((shape[kind] ??= {})[key] = value);
  for (const key of keys) {
    const value = holder[key];
    const module = names.find((name) => name.includes("/") && modules.get(name) === value);
    if (unrecorded[path]?.split(" ").includes(key)) list("opaque", key);
    else if (value === holder) list("itself", key);
    else if (module) put("modules", key, module);
    else if (value === undefined) list("undefined", key);
    else if (typeof value === "symbol") put("symbols", key, value.description);
    else if (isConstant(value)) put("values", key, value);
    else if (typeof value === "function") {
      const statics = depth === 0 ? staticsOf(value) : [];
      if (statics.length > 0) put("objects", key, { callable: true, ...shapeOf(`${path}.${key}`, value, statics, depth + 1) });
      else list("functions", key);
    } else if (depth === 0 && isPlain(value)) put("objects", key, shapeOf(`${path}.${key}`, value, Object.keys(value), depth + 1));
    else list("opaque", key);
  }
  return shape;
}

// JSON has no Infinity, but reads a number that is too large as one.
const print = (name, shape) =>
  console.log(name, JSON.stringify(shape, (_, value) => (value === Infinity ? JSON.rawJSON("1e999") : value)));

for (const [name, module] of modules) {
  print(name, { callable: typeof module === "function" || undefined, ...shapeOf(name, module, Object.keys(module)) });
}
const language = require("node:vm").runInNewContext("Object.getOwnPropertyNames(globalThis)");
print("globalThis", shapeOf("globalThis", globalThis, Object.getOwnPropertyNames(globalThis).filter((name) => name !== "global" && !language.includes(name))));
