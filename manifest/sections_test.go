package manifest

import (
	"strings"
	"testing"

	"openclaw/internal/jsonedit"
)

func TestOnlySomeOptionalKeysCanSpoilAManifest(t *testing.T) {
	for members, want := range map[string]string{
		"name: 7, contracts: [], activation: 'x', unknown: 1":                                                                                     "",
		"categories: ['web', 'tools'], backupResources: [{disposition: 'include', scope: 'state', relativePath: 'a/b'}]":                          "",
		"controlUi: {entry: './dist/ui/a.js', styles: ['dist/ui/a.css']}, dashboard: {actionVerbs: [{id: 'a.b', method: 'm', description: 'd'}]}": "",
		"themes: [{id: 'a', name: 'A', description: 'An A', source: './themes/a.json'}]":                                                          "",
		"categories: []":             "must contain between 1 and 3 entries",
		"categories: ['games']":      `contains unknown category "games"`,
		"categories: ['web', 'web']": "must not contain duplicates",
		"backupResources: [{disposition: 'include', scope: 'state', relativePath: 'a/../b'}]": "must be a strict relative POSIX path",
		"backupResources: [{scope: 'state'}]":                                                 "must contain only disposition, scope, and relativePath",
		"dashboard: {dataBindings: [{id: 'A'}]}":                                              "dashboard.dataBindings[0].id must be a lowercase capability id",
		"controlUi: {entry: 'dist/a.js'}":                                                     "in a dedicated dist subdirectory",
		"controlUi: {entry: 'dist/ui/a.js', styles: ['dist/a.css']}":                          "under the entry's asset directory",
		"themes: [{id: 'a', name: 'A', description: 'An A', source: '../a.json'}]":            "must be a JSON file inside the plugin root",
	} {
		document, err := jsonedit.Parse(FileName, "{id: 'p', configSchema: {}, "+members+"}", jsonedit.JSON5)
		if err != nil {
			t.Fatal(err)
		}
		if err := (&Manifest{document}).Check(); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", members, err, want)
		}
	}
}
