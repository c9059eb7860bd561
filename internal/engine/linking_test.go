package engine_test

import (
	"maps"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

var linkedFiles = files{
	"a.mjs": `export const a = 1;`, "data.json": `{}`, "folder/index.js": `export const a = 1;`,
	"built.cjs":  `module.exports = (() => ({ a: 1 }))();`,
	"named.cjs":  `exports.a = 1; module.exports["b"] = 2; Object.defineProperty(exports, 'c', { value: 3 });`,
	"listed.cjs": `const a = 1; module.exports = { a };`,
	"passed.cjs": `module.exports = require("./named.cjs");`,
}

// Each statement fails a JavaScript entry on the host, and does no harm in a TypeScript one.
var refusedImports = map[string]string{
	`import { a, absent } from "./a.mjs"; a;`:                     "does not provide an export named 'absent'",
	`import{absent as b}from"./a.mjs";`:                           "does not provide an export named 'absent'",
	"import {\n a, // kept\n absent,\n} from './a.mjs';":          "does not provide an export named 'absent'",
	`import whole from "./a.mjs";`:                                "does not provide an export named 'default'",
	`import { absent } from "openclaw/plugin-sdk/plugin-entry";`:  "does not provide an export named 'absent'",
	`import path, { join, absent } from "node:path"; path, join;`: "does not provide an export named 'absent'",
	`import { a } from "./built.cjs"; a;`:                         "does not provide an export named 'a'",
	`import { a, d } from "./named.cjs"; a, d;`:                   "does not provide an export named 'd'",
	`import data from "./data.json"; data;`:                       `needs an import attribute of "type: json"`,
	`import { a } from "./folder"; a;`:                            "Directory import './folder' is not supported",
}

func TestJavaScriptIsLinkedMoreStrictlyThanTypeScript(t *testing.T) {
	for statement, want := range refusedImports {
		t.Run(statement, func(t *testing.T) {
			t.Parallel()
			if failure := link(t, "index.mjs", statement).Failure; failure == nil || !strings.Contains(failure.Message, want) || failure.Line == 0 {
				t.Errorf("JavaScript gave %v, want %q with a position", failure, want)
			}
			if failure := link(t, "index.ts", statement).Failure; failure != nil {
				t.Errorf("TypeScript gave %v", failure)
			}
		})
	}
}

func TestOnlyRealImportsAreLinked(t *testing.T) {
	for _, code := range []string{
		"import { a } from './a.mjs'; a;\n/*\nimport { absent } from './a.mjs';\n*/",
		"import { a } from './a.mjs'; const text = `\nimport { absent } from './a.mjs';\n`;",
		`import * as all from "./a.mjs"; all.absent;`,
		`import data from "./data.json" with { type: "json" }; data;`,
		`import { a } from "./a"; a;`,
		`import { a, b, c } from "./named.cjs"; import { a as listed } from "./listed.cjs"; import { b as passed } from "./passed.cjs";`,
		`import whole from "./built.cjs"; whole.a;`,
	} {
		if failure := link(t, "index.mjs", code).Failure; failure != nil {
			t.Errorf("%s\ngave %v", code, failure)
		}
	}
}

func TestBrokenDependencyFailsTheLoadThoughNothingReadsIt(t *testing.T) {
	const plain, pure = `{}`, `{"sideEffects": false}`
	for _, c := range []struct{ manifest, inner, want string }{
		{plain, `import peer from "absent-peer"; export const f = () => peer();`, "absent-peer"},
		{plain, `export const f = 1; throw new Error("no licence");`, "no licence"},
		{pure, `import peer from "absent-peer"; export const f = () => peer();`, "absent-peer"},
		{pure, `import { gone } from "./index.js"; export const f = () => gone();`, "export named 'gone'"},
		{pure, `export const f = (;`, "syntax error"},
		{pure, `const peer = require("absent-peer"); exports.f = () => peer();`, "absent-peer"},
	} {
		root := enginetest.Folder(t, files{
			"index.mjs":                     `import { f } from "dep"; export const later = () => f(); export default 1;`,
			"node_modules/dep/package.json": c.manifest,
			"node_modules/dep/index.js":     `export { f } from "./inner.js";`,
			"node_modules/dep/inner.js":     c.inner,
		})
		if failure := enginetest.Run(t, engine.Options{Root: root}, "index.mjs").Failure; failure == nil || !strings.Contains(failure.Message, c.want) || failure.Line == 0 {
			t.Errorf("%s in a package with %s gave %v, want %q with a position", c.inner, c.manifest, failure, c.want)
		}
	}
}

func TestFileThatNodeCannotLoadFails(t *testing.T) {
	for want, all := range map[string]files{
		"the file is UTF-16":             {"index.js": utf16LE("export default 1;")},
		"Node reads only UTF-8":          {"index.js": `require("./a.json");`, "a.json": "\xfe\xff\x001"},
		"not allowed in a CommonJS file": {"index.js": `export default 1;`, "package.json": `{"type": "commonjs"}`},
		"ReferenceError":                 {"index.js": `module.exports = 1;`, "package.json": `{"type": "module"}`},
		"top-level await":                {"index.js": `import "./a.js";`, "a.js": `export default await 1;`},
		"export named 'absent'":          {"index.js": `import "./a.ts";`, "a.ts": `import { absent } from "./b.ts"; absent;`, "b.ts": `export {};`},
	} {
		failure := enginetest.Run(t, engine.Options{Root: enginetest.Folder(t, all)}, "index.js").Failure
		if failure == nil || !strings.Contains(failure.Message, want) || failure.Line == 0 {
			t.Errorf("%q gave %v, want %q with a position", all, failure, want)
		}
	}
}

func TestOnlyTypeScriptHasTheEnvironmentInImportMeta(t *testing.T) {
	for entry, want := range map[string]string{"index.ts": "true", "index.mjs": "false"} {
		root := enginetest.Folder(t, files{entry: `export default import.meta.env === process.env;`})
		if outcome := enginetest.Run(t, engine.Options{Root: root}, entry); outcome.Value.String() != want {
			t.Errorf("%s gave %s, %v; want %s", entry, outcome.Value, outcome.Failure, want)
		}
	}
}

func link(t *testing.T, entry, code string) enginetest.Outcome {
	t.Helper()
	all := files{entry: code + "\nexport default 1;"}
	maps.Copy(all, linkedFiles)
	return enginetest.Run(t, engine.Options{Root: enginetest.Folder(t, all)}, entry)
}

func TestCopiesOfAPackageStayApart(t *testing.T) {
	const counter = `let count = 0; export const next = () => ++count; export const url = import.meta.url;`
	outcome := enginetest.Run(t, engine.Options{Root: enginetest.Folder(t, files{
		"node_modules/one/package.json": `{"type": "module"}`, "node_modules/one/index.js": counter,
		"node_modules/two/package.json": `{"type": "module"}`, "node_modules/two/index.js": counter,
		"index.mjs": `import * as one from "one"; import * as two from "two";
			export default [one.next(), one.next(), two.next(), one.url.split("/").at(-2), two.url.split("/").at(-2)].join(" ");`,
	})}, "index.mjs")
	if want := `"1 2 1 one two"`; outcome.Failure != nil || outcome.Value.String() != want {
		t.Errorf("got %s and %v, want %s", outcome.Value, outcome.Failure, want)
	}
}
