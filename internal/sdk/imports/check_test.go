package imports

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/sdk"
)

func TestReplacementsAreTheNarrowestCertainOnes(t *testing.T) {
	entry := func(name string, runtime []string, exports ...string) *sdk.Entry {
		e := &sdk.Entry{Name: name, Visibility: sdk.Public, Runtime: runtime}
		for _, export := range exports {
			e.Exports = append(e.Exports, sdk.Export{Name: export})
		}
		return e
	}
	surface := &sdk.Surface{Entries: []*sdk.Entry{
		entry("one", []string{"a", "b", "twice"}, "a", "b", "promised", "twice"),
		entry("two", []string{"c", "pathExists", "twice"}, "c", "pathExists", "twice"),
		entry("old", []string{"fading"}, "fading"),
		entry("older", []string{"fading"}, "fading"),
	}}
	surface.Entries[2].Deprecated, surface.Entries[3].Deprecated = true, true
	for code, want := range map[string]string{
		`import { a, b as x } from "SDK/gone"`:                               `import { a, b as x } from "SDK/one"`,
		`import { a, c } from "SDK/gone"`:                                    "import { c } from \"SDK/two\"\nimport { a } from \"SDK/one\"",
		`import { a, twice } from 'SDK/gone';`:                               "import { twice } from 'SDK/two';\nimport { a } from 'SDK/one';",
		`import { promised } from "SDK/gone"`:                                "",
		`import * as m from "SDK/gone"; m.a`:                                 "",
		`import { fading } from "SDK/older"`:                                 "",
		`import { pathExists } from "SDK/gone"`:                              "",
		`import * as z from "SDK/zod"`:                                       `import * as z from "zod"`,
		`import "SDK/gone"`:                                                  "",
		`export { c } from "SDK/one"`:                                        `export { c } from "SDK/two"`,
		`export type { a, c } from "SDK/one"`:                                "export type { c } from \"SDK/two\"\nexport type { a } from \"SDK/one\"",
		`const { a } = await import("SDK/gone")`:                             `const { a } = await import("SDK/one")`,
		`const { a, c } = require("SDK/gone")`:                               "",
		"import {\r\n  type c as d,\r\n  a, // stays\r\n} from \"SDK/one\";": "import { type c as d } from \"SDK/two\";\r\nimport {\r\n  a, // stays\r\n} from \"SDK/one\";",
		"import { c /* why, */, a } from \"SDK/one\"":                        "import { c } from \"SDK/two\"\nimport {  /* why, */a } from \"SDK/one\"",
		"import {\n  a,\n  c\n} from \"SDK/one\"":                            "import { c } from \"SDK/two\"\nimport {\n  a,\n} from \"SDK/one\"",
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
		got := ""
		for _, moved := range findings[0].Edits {
			text := strings.ReplaceAll(code, "SDK", "openclaw/plugin-sdk")
			got = strings.ReplaceAll(text[:moved.Start]+moved.Text+text[moved.End:], "openclaw/plugin-sdk", "SDK")
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}
