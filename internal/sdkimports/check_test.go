package sdkimports

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/sdk"
)

func TestReplacementsAreOnlyTheCertainOnes(t *testing.T) {
	entry := func(name string, runtime []string, exports ...string) *sdk.Entry {
		e := &sdk.Entry{Name: name, Visibility: sdk.Public, Runtime: runtime}
		for _, export := range exports {
			e.Exports = append(e.Exports, sdk.Export{Name: export})
		}
		return e
	}
	surface := &sdk.Surface{Entries: []*sdk.Entry{
		entry("one", []string{"a", "b", "twice"}, "a", "b", "promised", "twice"),
		entry("two", []string{"c", "twice"}, "c", "twice"),
		entry("old", []string{"fading"}, "fading"),
		entry("older", []string{"fading"}, "fading"),
	}}
	surface.Entries[2].Deprecated, surface.Entries[3].Deprecated = true, true
	for code, want := range map[string]string{
		`import { a, b as x } from "SDK/gone"`: "map[a:SDK/one b:SDK/one] SDK/one",
		`import { a, c } from "SDK/gone"`:      "map[a:SDK/one c:SDK/two] ",
		`import { a, twice } from "SDK/gone"`:  "map[a:SDK/one] ",
		`import { promised } from "SDK/gone"`:  "map[] ",
		`import * as m from "SDK/gone"; m.a`:   "map[a:SDK/one] ",
		`import { fading } from "SDK/older"`:   "map[] ",
		`import "SDK/gone"`:                    "map[] ",
		`export { c } from "SDK/one"`:          "map[c:SDK/two] SDK/two",
		`import { a, c } from "SDK/one"`:       "map[c:SDK/two] ",
	} {
		root := t.TempDir()
		file := filepath.Join(root, "index.ts")
		if err := os.WriteFile(file, []byte(strings.ReplaceAll(code, "SDK", "openclaw/plugin-sdk")), 0o644); err != nil {
			t.Fatal(err)
		}
		findings := ReadFiles(root, []string{file, filepath.Join(root, "data.json")}).Check(surface)
		if len(findings) != 1 {
			t.Fatalf("%s: %d findings, want 1", code, len(findings))
		}
		if got := strings.ReplaceAll(fmt.Sprint(findings[0].Homes, " ", findings[0].Specifier), "openclaw/plugin-sdk", "SDK"); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}
