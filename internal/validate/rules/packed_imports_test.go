package rules_test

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
		"a module that the host loads for a channel": {
			publish: true, pkg: `"files": ["index.js", "*.json"]`,
			files: map[string]string{"channel.js": "", "index.js": `import { defineBundledChannelEntry as define } from "openclaw/plugin-sdk/channel-entry-contract";
				export default define({ id: "p", name: "p", description: "p", importMetaUrl: import.meta.url, plugin: { specifier: "./channel.js" } });`},
			want: []string{"would not pack channel.js"},
		},
		"through a link": {
			publish: true,
			files:   map[string]string{"index.js": quietEntry + `import "./shared/a.js";`, "shared": "-> lib", "lib/a.js": ""},
			want:    []string{"npm packs no symbolic link"},
		},
	})
}
