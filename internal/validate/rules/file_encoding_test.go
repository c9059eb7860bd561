package rules_test

import "testing"

func TestEncodingsThatTheHostCannotRead(t *testing.T) {
	expectFindings(t, "unsupported-encoding", map[string]filesCase{
		"a mark in the manifest": {files: map[string]string{"openclaw.plugin.json": "\ufeff{id: 'p', configSchema: {}}"}},
		"a mark in package.json": {
			files: map[string]string{"package.json": "\ufeff{}"},
			want:  []string{"package.json is saved as UTF-8 with a byte-order mark"},
		},
		"UTF-16": {
			files: map[string]string{"openclaw.plugin.json": "\xff\xfe{\x00}\x00"},
			want:  []string{"openclaw.plugin.json is saved as UTF-16"},
		},
	})
}
