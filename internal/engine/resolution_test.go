package engine_test

import (
	"fmt"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

// The rules by which the host resolves a specifier.
const (
	javaScriptImport = iota
	nodeRequire
	typeScriptRequire
	typeScriptImport
)

// hostResolutions are what OpenClaw 2026.9.6 gave under each of the rules: the default export, or one of errorCodes.
var hostResolutions = map[string][4]string{
	"./lib/a":          {"a", "a", "a", "a"},
	"./lib":            {"!dir", "index", "index", "!dir"},
	"./tsdir":          {"!dir", "tsdir", "tsdir", "!dir"},
	"./lib/d.json":     {"!attr", "json", "json", "json"},
	"./lib/d":          {"!attr", "json", "json", "json"},
	"./lib/a.js?v=1":   {"a", "a", "a", "a"},
	"./lib/b%20c.js":   {"bc", "bc", "bc", "bc"},
	"./lib/onlyts.js":  {"ts", "ts", "ts", "ts"},
	"./lib/onlyts":     {"ts", "ts", "ts", "ts"},
	"./lib/both":       {"js", "js", "js", "js"},
	"./lib/both.js":    {"js", "js", "js", "js"},
	"./lib/m":          {"m", "m", "m", "m"},
	"./lib/c":          {"c", "c", "c", "c"},
	"./same":           {"!dir", "file", "file", "!dir"},
	"./lib/tla.js":     {"tla", "!async", "!async", "tla"},
	"./lib/dirname.js": {"undefined", "undefined", "undefined", "undefined"},
	"./lib/absent.js":  {"!NF", "!nf", "!nf", "!NF"},
	"#hash":            {"path", "!url", "!url", "path"},
	"#noext":           {"!NF", "!nf", "a", "!NF"},
	"#twin":            {"!NF", "!nf", "ts", "!NF"},
	"#absent":          {"!imp", "!imp", "!imp", "!imp"},
	"reqonly":          {"!exp", "i", "i", "!exp"},
	"imponly":          {"i", "!exp", "i", "i"},
	"dual":             {"import", "require", "require", "import"},
	"addons":           {"n", "n", "n", "n"},
	"plain/sub":        {"!NF", "sub", "sub", "!NF"},
	"plain/dir":        {"!dir", "dir", "dir", "!dir"},
	"plain/ts.js":      {"!NF", "!nf", "ts", "!NF"},
	"plain/m":          {"!NF", "!nf", "m", "!NF"},
	"plain/d.json":     {"!attr", "json", "json", "json"},
	"starred/sub":      {"!NF", "!nf", "sub", "!NF"},
	"starred/ts.js":    {"!NF", "!nf", "ts", "!NF"},
	"mainnoext":        {"x", "x", "x", "x"},
	"maints":           {"x", "x", "x", "x"},
	"maintwin":         {"!NF", "!nf", "!NF", "!NF"},
	"indexts":          {"!NF", "!nf", "!NF", "!NF"},
	"indexmjs":         {"!NF", "!nf", "!NF", "!NF"},
	"absent":           {"!NF", "!nf", "!NF", "!NF"},
}

var errorCodes = map[string]string{
	"!nf": "MODULE_NOT_FOUND", "!NF": "ERR_MODULE_NOT_FOUND", "!dir": "ERR_UNSUPPORTED_DIR_IMPORT", "!exp": "ERR_PACKAGE_PATH_NOT_EXPORTED",
	"!attr": "ERR_IMPORT_ATTRIBUTE_MISSING", "!async": "ERR_REQUIRE_ASYNC_MODULE", "!imp": "ERR_PACKAGE_IMPORT_NOT_DEFINED", "!url": "ERR_INVALID_URL_SCHEME",
}

// importers are the ways to ask for a specifier. A call is made from index.ts, with the specifier in s and the number of its files in i.
var importers = []struct {
	call  string
	rules int
}{
	{"importFromJS(s)", javaScriptImport},
	{"importFromJS(`./${i}.js`)", javaScriptImport},
	{"importFromJS(`dep/${i}.js`)", javaScriptImport},
	{"requireFromJS(s)", nodeRequire},
	{"requireFromJS('dep/require.cjs')(s)", nodeRequire},
	{"require(s)", typeScriptRequire},
	{"require(`./${i}-required.ts`)", typeScriptRequire},
	{"import(s)", typeScriptImport},
	{"import(`./${i}-awaited.ts`)", typeScriptImport},
	{"importFromJS(`./${i}-linked.ts`)", typeScriptImport},
}

func resolvedFiles() files {
	esm := func(value string) string { return fmt.Sprintf("export default %q;", value) }
	cjs := func(value string) string { return fmt.Sprintf("module.exports = %q;", value) }
	all := files{}
	for name, text := range (files{
		"reqonly/package.json": `{"exports": {"require": "./i.js"}}`, "reqonly/i.js": cjs("i"),
		"imponly/package.json": `{"exports": {"import": "./i.mjs"}}`, "imponly/i.mjs": esm("i"),
		"dual/package.json": `{"exports": {"import": "./i.mjs", "require": "./r.js"}}`, "dual/i.mjs": esm("import"), "dual/r.js": cjs("require"),
		"addons/package.json": `{"exports": {"node-addons": "./n.js", "default": "./i.js"}}`, "addons/n.js": cjs("n"), "addons/i.js": cjs("i"),
		"plain/package.json": `{}`, "plain/sub.js": cjs("sub"), "plain/dir/index.js": cjs("dir"),
		"plain/ts.ts": esm("ts"), "plain/m.mjs": esm("m"), "plain/d.json": `"json"`,
		"starred/package.json": `{"exports": {"./*": "./*"}}`, "starred/sub.js": cjs("sub"), "starred/ts.ts": esm("ts"),
		"mainnoext/package.json": `{"main": "lib/x"}`, "mainnoext/lib/x.js": cjs("x"),
		"maints/package.json": `{"main": "x.ts"}`, "maints/x.ts": esm("x"),
		"maintwin/package.json": `{"main": "x.js"}`, "maintwin/x.ts": esm("x"),
		"indexts/package.json": `{}`, "indexts/index.ts": esm("x"),
		"indexmjs/package.json": `{}`, "indexmjs/index.mjs": esm("x"),
	}) {
		all["node_modules/"+name] = text
	}
	for name, text := range (files{
		"package.json": `{"type": "module", "imports": {"#hash": {"node": "path"}, "#noext": "./lib/a", "#twin": "./lib/onlyts.js"}}`,
		"import.js":    `export default (s) => import(s);`, "require.cjs": `module.exports = (s) => require(s);`,
		"lib/a.js": esm("a"), "lib/index.js": esm("index"), "tsdir/index.ts": esm("tsdir"), "lib/d.json": `"json"`, "lib/b c.js": esm("bc"),
		"lib/onlyts.ts": esm("ts"), "lib/both.ts": esm("ts"), "lib/both.js": esm("js"), "lib/m.mjs": esm("m"), "lib/c.cjs": cjs("c"),
		"same.js": esm("file"), "same/index.js": esm("dir"),
		"lib/tla.js": `export default await "tla";`, "lib/dirname.js": `export default typeof __dirname;`,
	}) {
		all[name], all["node_modules/dep/"+name] = text, text
	}
	return all
}

func TestEachKindOfImportResolvesAsOnTheHost(t *testing.T) {
	for _, importer := range importers {
		t.Run(importer.call, func(t *testing.T) {
			t.Parallel()
			all, numbers := resolvedFiles(), ""
			for specifier := range hostResolutions {
				i := len(all)
				numbers += fmt.Sprintf("%q: %d, ", specifier, i)
				for _, name := range []string{"%d.js", "node_modules/dep/%d.js", "%d-required.ts", "%d-awaited.ts", "%d-linked.ts"} {
					all[fmt.Sprintf(name, i)] = fmt.Sprintf("import value from %q; export default value;", specifier)
				}
			}
			all["index.ts"] = `import importFromJS from "./import.js"; import requireFromJS from "./require.cjs";
				export default (async () => {
					const results = {};
					for (const [s, i] of Object.entries({` + numbers + `})) {
						try {
							const loaded = await ` + importer.call + `;
							const value = loaded.default ?? loaded;
							results[s] = value.sep ? "path" : value;
						} catch (error) {
							results[s] = error.code;
						}
					}
					return results;
				})();`
			outcome := enginetest.Run(t, engine.Options{Root: enginetest.Folder(t, all), Engine: enginetest.Engine()}, "index.ts")
			if outcome.Failure != nil {
				t.Fatal(outcome.Failure)
			}
			for specifier, answers := range hostResolutions {
				want := answers[importer.rules]
				if code, fails := errorCodes[want]; fails {
					want = code
				}
				if got := outcome.Value.Get(specifier).Text(); got != want {
					t.Errorf("%s gave %q, and the host %q", specifier, got, want)
				}
			}
		})
	}
}

func TestEachKindOfImportNeedsANameThatNodeFindsInCommonJS(t *testing.T) {
	root := enginetest.Folder(t, files{
		"index.mjs":                 `export default Promise.all(["./found.mjs", "./hidden.mjs"].map((file) => import(file).then((m) => m.default, (e) => e.name)));`,
		"found.mjs":                 `import { found } from "dep"; export default found;`,
		"hidden.mjs":                `import { hidden } from "dep"; export default hidden;`,
		"node_modules/dep/index.js": `exports.found = 1; Object.assign(module.exports, { ["hid" + "den"]: 2 });`,
	})
	if outcome := enginetest.Run(t, engine.Options{Root: root, Engine: enginetest.Engine()}, "index.mjs"); outcome.Value.String() != `[1,"SyntaxError"]` {
		t.Errorf("got %s, %v", outcome.Value, outcome.Failure)
	}
}
