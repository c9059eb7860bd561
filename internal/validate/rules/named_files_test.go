package rules_test

import "testing"

func TestFilesThatTheManifestNames(t *testing.T) {
	expectFindings(t, "named-file-missing", map[string]filesCase{
		"present": {
			manifest: `"skills": ["./skills"], "providerCatalogEntry": "./catalog.ts"`,
			files:    map[string]string{"skills/a/SKILL.md": "", "catalog.js": ""},
		},
		"skills":    {manifest: `"skills": ["./skills", ".."]`, want: []string{"warning named-file-missing", "lies outside"}},
		"not built": {manifest: `"controlUi": {"entry": "dist/ui/index.js"}`, want: []string{"error named-file-missing"}},
	})
}
