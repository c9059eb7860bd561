package uses

import (
	"testing"

	"openclaw/internal/release"
	"openclaw/internal/sdk/imports"
)

func FuzzFind(f *testing.F) {
	for _, code := range []string{
		`export default (api) => { const { runtime: { config: c = d }, ...r } = api; if (!c?.a) return; else c.loadConfig(); }`,
		`import * as m from "./a"; export * from "./a"; export { x as default }; function x<T>(e: A): { a } { m.y = e; return new (class { constructor(private a) {} })(e) }`,
		`var e; module.exports = { register(t) { e = t.runtime ?? e; for (const a of b) try { (0, n)(e)["stt"].x } catch (z) { return "a" in e ? e : typeof e } } }`,
		`import { createPluginRuntimeStore as s, type PluginRuntime } from "x"; let a: PluginRuntime; export const { getRuntime } = s(); this.a = (await getRuntime() as B)!.taskFlow.x`,
	} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		file := &imports.File{Path: "a.ts", Text: code, Targets: map[string]string{"./a": "a.ts"}}
		found, _ := Find(&imports.Plugin{Files: []*imports.File{file}, Entries: []string{file.Path}})
		for _, problem := range Check(found, release.Latest()) {
			for _, edit := range problem.Edits {
				if edit.Start >= edit.End || edit.End > len(code) {
					t.Errorf("an edit of no span of the text: %+v", edit)
				}
			}
		}
	})
}
