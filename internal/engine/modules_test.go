package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

func TestMain(m *testing.M) {
	os.Exit(enginetest.Main(m))
}

type files = map[string]string

// The entry is index.ts or index.mjs, and want is its default export.
var moduleCases = map[string]struct {
	files files
	links files
	want  string
}{
	"own modules run in Node's order, used or not": {files: files{
		"index.mjs": `import { a } from "./a.mjs"; import "./b.mjs"; export const later = () => a; export default log;`,
		"a.mjs":     `import "./c.mjs"; log.push("a"); export const a = 1;`,
		"b.mjs":     `log.push("b"); export {};`,
		"c.mjs":     `globalThis.log = ["c"];`,
	}, want: `["c","a","b"]`},
	"a cycle sees hoisted functions and live bindings": {files: files{
		"index.mjs": `import { early } from "./a.mjs"; import { count, bump } from "./b.mjs"; export function hoisted() { return "up" } bump(); export default [early, count];`,
		"a.mjs":     `import { hoisted } from "./index.mjs"; export const early = hoisted();`,
		"b.mjs":     `export let count = 0; export const bump = () => count++;`,
	}, want: `["up",1]`},
	"stars, also in a cycle, and odd names": {files: files{
		"index.mjs": `import * as all from "./a.mjs"; import { größe, "a b" as spaced } from "./a.mjs"; export default [Object.keys(all), größe, spaced];`,
		"a.mjs":     `export * from "./b.mjs"; const x = 2; export { x as "a b" };`,
		"b.mjs":     `export * from "./a.mjs"; export const größe = 1; export default "hidden";`,
	}, want: `[["a b","größe"],1,2]`},
	"dependencies run in Node's order, read or not": {files: files{
		"index.ts":                    `import { formats } from "dep"; import { f } from "other"; export const later = () => f(); export default formats;`,
		"node_modules/dep/index.js":   `export * from "./list.js"; export { extra } from "./extra.js";`,
		"node_modules/dep/list.js":    `export const formats = [];`,
		"node_modules/dep/extra.js":   `import { formats } from "./list.js"; formats.push("registered"); export const extra = 1;`,
		"node_modules/other/index.js": `import { formats } from "dep"; import { g } from "third"; formats.push("other"); export const f = () => g();`,
		"node_modules/third/index.js": `require("dep").formats.push("third"); exports.g = () => 1;`,
	}, want: `["registered","third","other"]`},
	"a package without side effects does not hold back one that has them": {files: files{
		"index.mjs":                      `import { a } from "pure"; export const later = () => a; export default globalThis.patched;`,
		"node_modules/pure/package.json": `{"sideEffects": false}`,
		"node_modules/pure/index.js":     `export * from "./a.js";`,
		"node_modules/pure/a.js":         `import { b } from "patch"; export const a = () => b;`,
		"node_modules/patch/index.js":    `globalThis.patched = true; export const b = 1;`,
	}, want: `true`},
	"a package without side effects runs only what is read": {files: files{
		"index.ts":                       `import { a } from "pure"; export default a;`,
		"node_modules/pure/package.json": `{"sideEffects": false}`,
		"node_modules/pure/index.js":     `export * from "./b.js"; export * from "./a.js";`,
		"node_modules/pure/a.js":         `export const a = 1;`,
		"node_modules/pure/b.js":         `export const b = 2; throw new Error("evaluated");`,
	}, want: `1`},
	"an import for its effect is never put off": {files: files{
		"index.ts":                       `import "pure"; export default globalThis.patched;`,
		"node_modules/pure/package.json": `{"sideEffects": false}`,
		"node_modules/pure/index.js":     `globalThis.patched = true;`,
	}, want: `true`},
	"JavaScript imports CommonJS by Node's rules": {files: files{
		"index.mjs": `import whole, { named } from "./a.cjs"; export default [whole.default, named, typeof require, typeof __dirname];`,
		"a.cjs":     `Object.defineProperty(exports, "__esModule", { value: true }); exports.default = "inner"; exports.named = 1;`,
	}, want: `["inner",1,"undefined","undefined"]`},
	"TypeScript imports by the rules of the host's compiler": {files: files{
		"index.ts": `import inner from "./a.cjs"; import plain, { absent } from "./b"; import { viaDefault } from "./c"; export default [inner, plain.b, typeof absent, viaDefault, typeof require];`,
		"a.cjs":    `Object.defineProperty(exports, "__esModule", { value: true }); exports.default = "inner";`,
		"b.ts":     `export const b = 2;`,
		"c.ts":     `export default { viaDefault: 3 };`,
	}, want: `["inner",2,"undefined",3,"function"]`},
	"text that looks like a header stays text": {files: files{
		"index.mjs": "#!/usr/bin/env node\nimport a from './a.cjs'; const __toESM = 1; export default [a, __toESM, `\nvar import_x = require(\"x\");`];",
		"a.cjs":     `"use strict"; var __export = 5; var import_b = require("./b.cjs"); module.exports = import_b() + __export;`,
		"b.cjs":     `module.exports = () => 1;`,
	}, want: `[6,1,"\nvar import_x = require(\"x\");"]`},
	"a function keeps its name when it shadows another": {files: files{
		"index.ts": `const search = 1; export default (() => { function search() {} return search.name })() + search;`,
	}, want: `"search1"`},
	"an optional dependency fails with Node's code": {files: files{
		"index.ts": `import { createRequire } from "node:module"; let code; try { createRequire(import.meta.url)("absent") } catch (e) { code = e.code }
			export default import("absent").catch((e) => [code, e.code]);`,
	}, want: `["MODULE_NOT_FOUND","ERR_MODULE_NOT_FOUND"]`},
	"exports choose by condition and by the longest pattern": {files: files{
		"index.ts":                    `import a from "p"; import b from "p/x/deep/b"; let c; try { require("p/private/c") } catch (e) { c = e.code } export default [a, require("p"), b, c];`,
		"node_modules/p/package.json": `{"exports": {".": {"types": "./no", "node": {"import": "./a.mjs", "require": "./a.cjs"}}, "./*": "./*.js", "./x/deep/*": ["./d/*.js"], "./private/*": null}}`,
		"node_modules/p/a.mjs":        `export default "import"`, "node_modules/p/a.cjs": `module.exports = "require"`,
		"node_modules/p/d/b.js": `module.exports = "deep"`, "node_modules/p/private/c.js": ``,
	}, want: `["require","require","deep","ERR_PACKAGE_PATH_NOT_EXPORTED"]`},
	"import() waits for top-level awaits, once, and in order": {files: files{
		"index.mjs": `globalThis.log = []; export default Promise.all([import("./a.mjs"), import("./b.mjs")]).then(([a]) => [a.sum, log]);`,
		"a.mjs":     `import { items } from "./b.mjs"; log.push("a"); export let sum = 0; for await (const n of items) sum += n;`,
		"b.mjs":     "const é = 1;\r\nexport const items = [await é, -await(Promise.resolve(-2))]; await new Promise((go) => setTimeout(go)); log.push('b');",
	}, want: `[3,["b","a"]]`},
	"a failure after a top-level await stays": {files: files{
		"index.mjs": `const why = () => import("./a.mjs").catch((e) => e.message); export default why().then(async (first) => [first, await why()]);`,
		"a.mjs":     `import "./b.mjs";`,
		"b.mjs":     `await 0; throw new Error("late");`,
	}, want: `["late","late"]`},
	"a query makes a new instance": {files: files{
		"index.mjs": `import a from "./a.mjs"; import b from "./a.mjs?b"; export default import("./a.mjs?b").then((again) => [a === b, again.default === b]);`,
		"a.mjs":     `export default {};`,
	}, want: `[false,true]`},
	"import() takes JSON with its type": {files: files{
		"index.mjs": `const name = "./b" + ".json"; const type = { with: { type: "json" } };
			export default Promise.all([import("./a.json", type), import(name, type)]).then((all) => all.map((m) => m.default).concat("import("));`,
		"a.json": `1`, "b.json": `2`,
	}, want: `[1,2,"import("]`},
	"import() takes a data URL": {files: files{
		"index.ts": `export default Promise.all(["data:text/javascript,export%20default 7 % 4", "data:text/javascript;base64," + btoa("export default 4")]
			.map(async (url) => (await import(url)).default));`,
	}, want: `[3,4]`},
	"import.meta.resolve needs no file at a relative path": {files: files{
		"index.mjs": `export default ["./absent", "./", "./index"].map((path) => import.meta.resolve(path).slice(new URL(".", import.meta.url).href.length));`,
	}, want: `["absent","","index.mjs"]`},
	"TypeScript may be UTF-16": {files: files{"index.ts": utf16LE("export default 1;")}, want: `1`},
	"pnpm gives each package its own dependencies, once": {files: files{
		"index.ts": `import a from "a"; import b from "b"; export default [a.fromB, a.shared === b];`,
		"node_modules/.pnpm/a@1/node_modules/a/index.js": `module.exports = { fromB: require("b").version, shared: require("b") };`,
		"node_modules/.pnpm/b@2/node_modules/b/index.js": `module.exports = { version: 2 };`,
	}, links: files{
		"node_modules/a": ".pnpm/a@1/node_modules/a", "node_modules/b": ".pnpm/b@2/node_modules/b",
		"node_modules/.pnpm/a@1/node_modules/b": "../../b@2/node_modules/b",
	}, want: `[2,true]`},
	"a workspace package may be TypeScript source": {files: files{
		"index.ts":                     `import { Level } from "shared"; export default Level.Loud;`,
		"node_modules/.keep":           ``,
		"packages/shared/package.json": `{"name": "shared", "exports": "./src/index.ts"}`,
		"packages/shared/src/index.ts": `export * from "./level.js";`,
		"packages/shared/src/level.ts": `export enum Level { Loud = "loud" }`,
	}, links: files{"node_modules/shared": "../packages/shared"}, want: `"loud"`},
	"a config schema given as a function runs once, on first use": {files: files{
		"index.ts": `import { definePluginEntry } from "openclaw/plugin-sdk/plugin-entry"; let runs = 0;
			const entry = definePluginEntry({ id: "a", configSchema: () => ++runs, register() {} });
			export default [runs, entry.configSchema, entry.configSchema];`,
	}, want: `[0,1,1]`},
	"the built-in SDK validates config with defaults": {files: files{
		"index.ts": `import { buildJsonPluginConfigSchema } from "openclaw/plugin-sdk/plugin-entry";
			const schema = buildJsonPluginConfigSchema({ type: "object", properties: { a: { type: "number", default: 1 } } });
			export default [schema.safeParse({}), schema.safeParse({ a: "x" })];`,
	}, want: `[{"success":true,"data":{"a":1}},{"success":false,"error":{"issues":[{"path":["a"],"message":"must be number"}]}}]`},
}

func utf16LE(ascii string) string {
	return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func TestModulesLoadAsOnTheHost(t *testing.T) {
	for name, c := range moduleCases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := enginetest.Folder(t, c.files)
			for link, target := range c.links {
				if err := os.Symlink(filepath.FromSlash(target), filepath.Join(root, link)); err != nil {
					t.Fatal(err)
				}
			}
			entry := "index.ts"
			if c.files[entry] == "" {
				entry = "index.mjs"
			}
			for _, cache := range []string{"empty", "filled"} {
				outcome := enginetest.Run(t, engine.Options{Root: root}, entry)
				if outcome.Failure != nil || outcome.Value.String() != c.want {
					t.Fatalf("with the cache %s: got %s, %v\nwant %s", cache, outcome.Value, outcome.Failure, c.want)
				}
			}
		})
	}
}
