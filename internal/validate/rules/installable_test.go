package rules_test

import "testing"

func TestWhatInstallingRequires(t *testing.T) {
	expectFindings(t, "id-not-installable package-not-installable runtime-setup-entry-alone", map[string]filesCase{
		"a scoped id":             {manifest: `"id": "@acme/p"`},
		"a slash without a scope": {manifest: `"id": "acme/p"`, want: []string{"error id-not-installable"}},
		"a scope alone":           {manifest: `"id": "@acme"`, want: []string{"error id-not-installable"}},
		"no extensions": {
			files: map[string]string{"package.json": `{"type": "module"}`},
			want:  []string{`Add "openclaw": {"extensions": ["./index.js"]}.`},
		},
		"a bare folder":                {files: map[string]string{"package.json": "-"}, want: []string{"warning package-not-installable"}},
		"a bare folder to publish":     {files: map[string]string{"package.json": "-"}, publish: true, want: []string{"error package-not-installable"}},
		"a compiled setup entry alone": {settings: `"runtimeSetupEntry": "./index.js"`, want: []string{"error runtime-setup-entry-alone"}},
	})
}
