package rules_test

import "testing"

func TestWhatNpmNeedsInPackageJSON(t *testing.T) {
	expectFindings(t, "package-incomplete local-dependency", map[string]filesCase{
		"sound":              {publish: true, pkg: `"dependencies": {"a": "npm:b@1"}`},
		"only with the flag": {pkg: `"version": ""`},
		"no version":         {publish: true, pkg: `"version": ""`, want: []string{"has no version"}},
		"a workspace":        {publish: true, pkg: `"dependencies": {"a": "workspace:*"}`, want: []string{"warning local-dependency"}},
	})
}
