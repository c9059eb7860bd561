package rules_test

import "testing"

func TestUncopyableFiles(t *testing.T) {
	expectFindings(t, "uncopyable-file", map[string]filesCase{
		"dangling":     {files: map[string]string{".claude/skills": "-> ../gone"}, want: []string{".claude/skills is a link that leads nowhere"}},
		"loop":         {files: map[string]string{"a": "-> a"}, want: []string{"a is a link that leads nowhere"}},
		"cycle":        {files: map[string]string{"docs/up": "-> .."}, want: []string{"docs/up is a link to a folder that holds it"}},
		"sound links":  {files: map[string]string{"main.js": "-> index.js", "outside": "-> .."}},
		"passed over":  {files: map[string]string{"node_modules/gone": "-> nowhere", ".git/gone": "-> nowhere"}},
		"never packed": {files: map[string]string{"gone": "-> nowhere"}, publish: true},
	})
}
