package rules_test

import "testing"

func TestKeysThatTheHostDoesNotRead(t *testing.T) {
	expectFindings(t, "unknown-key", map[string]filesCase{
		"the author's own": {
			manifest: `"$schema": "./s.json", "main": "index.js", "author": "a", "homepage": "b"`,
			settings: `"release": {}`,
		},
		"misspelt": {
			manifest: `"activaton": {}, "contracts": {"tool": []}`,
			want:     []string{"Did you mean activation?", "Did you mean contracts.tools?"},
		},
		"a level too high": {
			manifest: `"onStartup": true`,
			settings: `"minHostVersion": ">=2026.1.1"`,
			want:     []string{"Did you mean activation.onStartup?", "Did you mean openclaw.install.minHostVersion?"},
		},
		"also in its place": {manifest: `"tools": ["a"], "contracts": {"tools": ["a"]}`},
		"a stranger":        {manifest: `"activation": {"onHooks": []}`, want: []string{"does not read activation.onHooks"}},
		"in the wrong file": {settings: `"skills": ["./skills"]`, want: []string{"Move it to openclaw.plugin.json."}},
	})
}
