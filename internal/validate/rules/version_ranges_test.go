package rules_test

import "testing"

func TestVersionRanges(t *testing.T) {
	expectFindings(t, "invalid-plugin-api-range plugin-api-unmet plugin-api-pinned invalid-min-host-version host-too-old", map[string]filesCase{
		"sound": {settings: `"compat": {"pluginApi": ">=2026.5 <2027.0.0"}, "install": {"minHostVersion": ">=2026.5.1"}`},
		"alternatives": {
			settings: `"compat": {"pluginApi": "2026.7.1-2 || >=2026.5.17"}`,
			want:     []string{`|| is not supported Write one comparator, such as ">=2026.5.17".`},
		},
		"a space":        {settings: `"compat": {"pluginApi": ">= 2026.5.17"}`, want: []string{"a space after >= is not"}},
		"a hyphen":       {settings: `"compat": {"pluginApi": "2026.1.1 - 2027.1.1"}`, want: []string{"a hyphen"}},
		"too narrow":     {settings: `"compat": {"pluginApi": "<2026.1.1"}`, want: []string{"error plugin-api-unmet"}},
		"pinned":         {settings: `"compat": {"pluginApi": "2026.9.6"}`, want: []string{"warning plugin-api-pinned"}},
		"a bare minimum": {settings: `"install": {"minHostVersion": "2026.5"}`, want: []string{`Write ">=2026.5.0".`}},
		"a later host":   {settings: `"install": {"minHostVersion": ">=2099.1.1"}`, want: []string{"error host-too-old"}},
		"both grammars": {
			settings: `"compat": {"pluginApi": "latest"}, "install": {"minHostVersion": "^2026.5.1"}`,
			want:     []string{"latest is not a comparator", "error invalid-min-host-version"},
		},
	})
}
