// Prints every value that the SDK's subpaths for configs and channels export, as far as JSON can show it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { exports } = JSON.parse(readFileSync(new URL("../node_modules/openclaw/package.json", import.meta.url), "utf8"));
const subpaths = Object.keys(exports).filter((key) => /^\.\/plugin-sdk\/(channel-(config|setup|core|policy)|secret-input|setup$|account-|text-)/.test(key));

function show(_, value) {
  if (typeof value === "function") return `function ${value.length}`;
  if (value instanceof Set || value instanceof Map) return [...value];
  if (value instanceof RegExp) return String(value);
  return value?._zod ? value.toJSONSchema({ io: "input", unrepresentable: "any" }) : value;
}

const values = {};
for (const subpath of subpaths) values[subpath] = { ...require(`openclaw${subpath.slice(1)}`) };
console.error(`values: ${JSON.stringify(values, show)}`);

export default { register() {} };
