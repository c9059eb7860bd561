package check_test

import "testing"

func TestImportsThatNpmWouldLeaveOut(t *testing.T) {
	expectFindings(t, "file-not-packed", map[string]filesCase{
		"not imported": {publish: true, pkg: `"files": ["index.js", "*.json"]`, files: map[string]string{"lib/a.js": ""}},
		"lazy, and further down": {
			publish: true,
			pkg:     `"files": ["index.js", "*.json"]`,
			files:   map[string]string{"index.js": quietEntry + `export const a = () => import("./lib/a.js");`, "lib/a.js": `import "./b.js";`, "lib/b.js": `import "./a.js";`},
			want: []string{
				"lib/a.js, which index.js imports",
				"lib/b.js, which lib/a.js imports",
			},
		},
		"caught": {
			publish: true, pkg: `"files": ["index.js", "*.json"]`,
			files: map[string]string{"index.js": quietEntry + `import("./debug.js").catch(() => {});`, "debug.js": ""},
			want:  []string{"warning file-not-packed"},
		},
		"through a link": {
			publish: true,
			files:   map[string]string{"index.js": quietEntry + `import "./shared/a.js";`, "shared": "-> lib", "lib/a.js": ""},
			want:    []string{"npm packs no symbolic link"},
		},
	})
}
