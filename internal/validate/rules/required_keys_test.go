package rules_test

import "testing"

func TestEveryReasonToRefuseAManifestIsGiven(t *testing.T) {
	expectFindings(t, "invalid-manifest", map[string]filesCase{
		"sound": {manifest: `"categories": ["web"]`},
		"three at once": {
			files: map[string]string{"openclaw.plugin.json": `{"categories": []}`},
			want: []string{
				"requires id Give",
				"requires configSchema A plugin without",
				"between 1 and 3",
			},
		},
	})
}
