package rules_test

import (
	"strings"
	"testing"
)

func TestWhatClawHubNeeds(t *testing.T) {
	const complete = `"compat": {"pluginApi": ">=2026.1.1"}, "build": {"openclawVersion": "2026.1.1"}`
	expectFindings(t, "clawhub-metadata-missing clawhub-refuses-package", map[string]filesCase{
		"complete":           {publish: true, settings: complete},
		"only with the flag": {},
		"neither":            {publish: true, want: []string{"without openclaw.compat.pluginApi and openclaw.build.openclawVersion"}},
		"a blank version":    {publish: true, settings: complete + `, "build": {"openclawVersion": " "}`, want: []string{"without openclaw.build.openclawVersion"}},
		"JSON5":              {publish: true, settings: complete, manifest: "// note\n", want: []string{"not plain JSON"}},
		"an accent":          {publish: true, settings: complete, files: map[string]string{"café.md": ""}, want: []string{`the path "café.md"`}},
		"a long name":        {publish: true, settings: complete, files: map[string]string{strings.Repeat("a", 101): ""}, want: []string{"with the path"}},
		"a long path":        {publish: true, settings: complete, files: map[string]string{strings.Repeat("folder/", 16) + "a.md": ""}},
		"too large":          {publish: true, settings: complete, files: map[string]string{"a.bin": strings.Repeat("a", 51<<20)}, want: []string{"limit is 50 MiB"}},
	})
}
