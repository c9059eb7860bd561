package scan

import (
	"strings"
	"testing"
)

// describe reads the specifier and the names back through their spans.
func describe(source string, imports []Import) string {
	var all []string
	for _, i := range imports {
		words := []string{string(i.Kind), source[i.Span.Start:i.Span.End]}
		for _, flag := range []struct {
			set  bool
			word string
		}{{i.TypeOnly, "type"}, {i.Whole, "*"}, {i.Computed, "computed:" + i.Specifier}} {
			if flag.set {
				words = append(words, flag.word)
			}
		}
		for _, name := range i.Names {
			text := source[name.Span.Start:name.Span.End]
			if text != name.Name {
				text = name.Name + "=" + text
			}
			if name.Member {
				text = "." + text
			}
			if name.TypeOnly && !i.TypeOnly {
				text += ":type"
			}
			words = append(words, text)
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.Join(all, "; ")
}

func TestImports(t *testing.T) {
	for _, c := range [][3]string{
		{"a.ts", `import d, { a as b, type T, type as u, "s" as s } from 'm' with { x: "y" }`, "static m default=d a T:type type s"},
		{"a.ts", "import type { T } from 'm'\r\nimport type from 'n'; import 'o'", "static m type T; static n default=type; static o"},
		{"a.ts", `export * from "m"; export type { T } from "n"; export * as o from "o"; export { local }`, "re-export m *; re-export n type T; re-export o *"},
		{"a.js", `import*as n from"m";n.a();x.n.b;n?.c`, "static m * .a .c"},
		{"a.js", `const { a, b: c, ...rest } = await import("m"); (await import("n")).d`, "dynamic m * a b; dynamic n d"},
		{"a.js", `import("m").then(({ a }) => a); import("n").then(n => n.b); n.c; import("o").catch(f)`, "dynamic m a; dynamic n * .b; dynamic o *"},
		{"a.js", `{ const m = require("m"); m.a } m.b; require("n").c; wrap(require("o")).d`, "require m * .a; require n c; require o *"},
		{"a.ts", `type A = import("m").A; let b: typeof import("n"); import c = require("o")`, "dynamic m type A; dynamic n type *; require o *"},
		{"a.js", "import(`m`); import(`p/${x}`); require('q/' + x); import(x)", "dynamic m *; dynamic `p/${x}` * computed:p/; require 'q/' + x * computed:q/; dynamic x * computed:"},
		{"a.d.ts", `import { a } from "m"`, "static m type a"},
		{"a.ts", `x.import("a"); x.require("b"); import.meta.url; class A { import(a: string): void; require(id) {} }; ({ import: 1 })`, ""},
		{"a.js", "// import 'a'\n/import 'b'/.test(`import 'c' ${require('d')}`) / 2; 'import \"e\"'", "require d *"},
		{"a.js", "x = 1 in é\nx --> require('m'); a1.b$(import_, requireé)", "require m *"},
		{"a.jsx", `<p a='>'>don't import "a" {require("b")}</p>`, "require b *"},
	} {
		imports, err := new(Scanner).Imports(c[0], c[1])
		if got := describe(c[1], imports); err != nil || got != c[2] {
			t.Errorf("%s\n got %s (%v)\nwant %s", c[1], got, err, c[2])
		}
	}
}

func TestUnreadableCodeIsAnError(t *testing.T) {
	for _, source := range []string{"'a", "`a${", "/* a", "x = /a", "(]", "}", "x = <p>a", "\x00", strings.Repeat("(", 1e5), "x = " + strings.Repeat("<a>", 1e5)} {
		if _, err := new(Scanner).Imports("a.js", source); err == nil {
			t.Errorf("%.20q was accepted", source)
		}
	}
}
