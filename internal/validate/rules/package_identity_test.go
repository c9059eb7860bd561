package rules_test

import "testing"

func TestWhatNpmNeedsInPackageJSON(t *testing.T) {
	expectFindings(t, "package-incomplete invalid-package-name invalid-package-version package-private", map[string]filesCase{
		"sound":              {publish: true, pkg: `"name": "@a/_b.c", "version": "v1.0.0-beta.1+5", "private": false`},
		"only with the flag": {pkg: `"version": "1.0", "private": true`},
		"no version":         {publish: true, pkg: `"version": ""`, want: []string{"has no version"}},
		"two numbers":        {publish: true, pkg: `"version": "1.0", "private": true`, want: []string{"error invalid-package-version", "warning package-private"}},
		"a tag":              {publish: true, pkg: `"version": "latest"`, want: []string{"error invalid-package-version"}},
		"leading zeros":      {publish: true, pkg: `"version": "2026.09.01"`, want: []string{"warning invalid-package-version"}},
		"a space":            {publish: true, pkg: `"name": "my plugin"`, want: []string{"error invalid-package-name"}},
		"an underscore":      {publish: true, pkg: `"name": "_p"`, want: []string{"error invalid-package-name"}},
		"capitals":           {publish: true, pkg: `"name": "@me/Weather"`, want: []string{"warning invalid-package-name"}},
	})
}
