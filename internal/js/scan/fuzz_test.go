package scan

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"openclaw/internal/lab/fuzztest"
)

var scripts = []string{
	"import a, * as b from 'c'; import { d as e } from \"f\"\nexport { e as g, a }; export * as h from 'i'; export { j } from 'k'",
	"export const a = (e) => `${e}{`, { g, h: [i, ...j] = [] } = k, l = m / 2 / n\nexport let o = /['}]/g\nexport default class extends p { q() {} }",
	"export async function* a(b = {}) { if (b) /'/.test(c); return import('d') }\nexport class E { static #f = 1 }\nvar g = h++ / 2, i\nexport { g, i as 'j k' }",
}

var typed = []string{
	"export const a: B<C>['d'] = <T,>(e) => `${f}`, { g } = h; export interface I<T> extends J { (k): l }",
	"import a, * as b from 'c'; export namespace D.E { export import F = G.H } export default <p>{import('i').then(j => j.k)}</p>",
	"export type A = typeof import('b').c | (new () => D) & { e?(): f }; @g.h() export class I {} export const j = new K<L>() as M",
}

func FuzzAnyText(f *testing.F) {
	fuzztest.Seed(f, 1, slices.Concat(scripts, typed)...)
	f.Fuzz(func(t *testing.T, source string) {
		for _, file := range []string{"a.ts", "a.tsx", "a.js"} {
			imports, _ := new(Scanner).Imports(file, source)
			for _, i := range imports {
				if i.Span.Start > i.Span.End || i.Span.End > len(source) {
					t.Errorf("the span %v is not in the text", i.Span)
				}
			}
			if module, err := new(Scanner).Module(file, source); err == nil {
				for _, merged := range module.Declarations {
					merged[0].Type()
				}
			}
		}
	})
}

func FuzzExportsAreAParsers(f *testing.F) {
	fuzztest.Seed(f, 1, scripts...)
	f.Fuzz(func(t *testing.T, source string) {
		parsed := api.Build(api.BuildOptions{Stdin: &api.StdinOptions{Contents: source}, Format: api.FormatESModule, Metafile: true})
		var meta struct {
			Outputs map[string]struct{ Exports []string }
		}
		if len(parsed.Errors) > 0 || !utf8.ValidString(source) || json.Unmarshal([]byte(parsed.Metafile), &meta) != nil || !strings.Contains(parsed.Metafile, `"format": "esm"`) {
			return
		}
		module, err := new(Scanner).Module("a.js", source)
		if err != nil {
			t.Fatal(err)
		}
		for _, output := range meta.Outputs {
			if got, want := slices.Sorted(maps.Keys(module.Exports)), slices.Sorted(slices.Values(output.Exports)); !slices.Equal(got, want) {
				t.Errorf("got %q, but esbuild finds %q", got, want)
			}
		}
	})
}
