package rules_test

import "testing"

func TestWhatNpmWouldLeaveOut(t *testing.T) {
	expectFindings(t, "file-not-packed compiled-entry-required packing-not-checked", map[string]filesCase{
		"complete": {
			publish:  true,
			settings: `"extensions": ["./src/index.ts"]`,
			pkg:      `"files": ["dist", "*.json"]`,
			files:    map[string]string{"src/index.ts": quietEntry, "dist/index.js": quietEntry},
		},
		"only with the flag": {
			settings: `"extensions": ["./src/index.ts"]`,
			pkg:      `"files": []`,
			files:    map[string]string{"src/index.ts": quietEntry},
		},
		"TypeScript alone": {
			publish:  true,
			settings: `"extensions": ["./src/index.ts"]`,
			files:    map[string]string{"src/index.ts": quietEntry},
			want:     []string{"error compiled-entry-required"},
		},
		"a TypeScript setup entry": {
			publish:  true,
			settings: `"setupEntry": "./setup.mts"`,
			files:    map[string]string{"setup.mts": ""},
			want:     []string{"Compile it to ./dist/setup.mjs"},
		},
		"the manifest": {publish: true, pkg: `"files": ["index.js"]`, want: []string{`Add "openclaw.plugin.json" to "files"`}},
		"output that Git ignores": {
			publish:  true,
			settings: `"extensions": ["./src/index.ts"]`,
			files:    map[string]string{"src/index.ts": quietEntry, "dist/index.js": quietEntry, ".gitignore": "dist"},
			want:     []string{"would not pack dist/index.js, the entry"},
		},
		"a skill": {
			publish:  true,
			manifest: `"skills": ["skills"]`,
			pkg:      `"files": ["index.js", "*.json"]`,
			files:    map[string]string{"skills/a/SKILL.md": ""},
			want:     []string{"would not pack skills/a/SKILL.md"},
		},
		"an extended glob": {publish: true, pkg: `"files": ["*.@(js|ts)"]`, want: []string{"would not pack openclaw.plugin.json"}},
	})
}
