package engine_test

import (
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

// Each case is a package without side effects, whose export `result` is read.
var declarationCases = map[string]struct{ index, other, want string }{
	"what nothing reaches never runs": {
		index: `const fail = () => { throw new Error("ran") }; export const unused = fail(); export const result = Math.abs(-1);`,
		want:  `1`,
	},
	"what a function reads is ready before it is called": {
		index: `const base = Math.abs(-2), twice = base * 2; const list = [twice].map(String); function read() { return list } export const result = read();`,
		want:  `["4"]`,
	},
	"initialisers that fill a table run in order for its reader": {
		index: `const table = new Map(); let count = 0; function add(name) { table.set(name, ++count) }
			export const a = add("a"); const between = count; export const b = add("b"); export const result = [[...table], between];`,
		want: `[[["a",1],["b",2]],1]`,
	},
	"a statement runs with what it reads": {
		index: `const seen = Array.of(1); if (seen.length) seen.push(2); const { length } = seen; class Sized { static size = length } export const result = [seen, Sized.size];`,
		want:  `[[1,2],2]`,
	},
	"lines of a template stay text": {
		index: "export const result = [`a\nconst b = c();\n${1}`, String.raw`\\n\nlet d = e();`];",
		want:  `["a\nconst b = c();\n1","\\n\nlet d = e();"]`,
	},
	"a function or class keeps its name": {
		index: `var Shape = class { area() {} }; const make = () => new Shape(); export const result = [Shape.name, make.name];`,
		want:  `["Shape","make"]`,
	},
	"a cycle reads the declarations above, and those below wait": {
		index: `import { viaOther } from "./other.js"; export const above = Math.abs(-1); const middle = viaOther();
			const below = middle + 1; export function late() { return below } export const result = [middle, late()];`,
		other: `import { above, late } from "./index.js"; export function viaOther() { return late && above + 1 }`,
		want:  `[2,3]`,
	},
}

func TestPureModulesRunOnlyTheDeclarationsThatAreNeeded(t *testing.T) {
	for name, c := range declarationCases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := enginetest.Folder(t, files{
				"index.mjs":                      `import { result } from "pure"; export default result;`,
				"node_modules/pure/package.json": `{"sideEffects": false}`,
				"node_modules/pure/index.js":     c.index,
				"node_modules/pure/other.js":     c.other,
			})
			outcome := enginetest.Run(t, engine.Options{Root: root}, "index.mjs")
			if outcome.Failure != nil || outcome.Value.String() != c.want {
				t.Fatalf("got %s, %v\nwant %s", outcome.Value, outcome.Failure, c.want)
			}
		})
	}
}
