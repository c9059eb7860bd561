package rules_test

import "testing"

func TestEntries(t *testing.T) {
	two := map[string]string{"b.js": quietEntry, "lib/index.js": quietEntry}
	expectFindings(t, "entry-not-found entry-outside-root entry-name-collision runtime-entry-not-found runtime-extensions-mismatch invalid-extensions", map[string]filesCase{
		"several":               {settings: `"extensions": ["./index.js", "./b.js"]`, files: two},
		"namesakes":             {settings: `"extensions": ["./index.js", "./lib/index.js"]`, files: two, want: []string{"error entry-name-collision"}},
		"one is missing":        {settings: `"extensions": ["./index.js", "./gone.js"]`, want: []string{"error entry-not-found"}},
		"outside":               {settings: `"extensions": ["../out.js"]`, want: []string{"error entry-outside-root"}},
		"no setup entry":        {settings: `"setupEntry": "./gone.js"`, want: []string{"error entry-not-found"}},
		"two are wrong":         {settings: `"extensions": ["./gone.js", "../out.js"]`, want: []string{"error entry-not-found", "error entry-outside-root"}},
		"behind an unmet range": {settings: `"extensions": ["./gone.js"], "compat": {"pluginApi": "<2020.1.1"}`, want: []string{"error entry-not-found"}},
		"unpaired":              {settings: `"runtimeExtensions": ["./index.js", "./b.js"]`, want: []string{"error runtime-extensions-mismatch"}},
		"not built yet":         {settings: `"runtimeExtensions": ["./dist/index.js"]`, want: []string{"warning runtime-entry-not-found"}},
		"not built to publish":  {settings: `"runtimeExtensions": ["./dist/index.js"]`, publish: true, want: []string{"error runtime-entry-not-found"}},
	})
}
