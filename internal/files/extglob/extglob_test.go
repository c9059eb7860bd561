package extglob

import (
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct{ glob, matches, others string }{
		{"!(*.test).js", "a.js a.tests.js", "a.test.js a.ts d/a.js"},
		{"**/*.@(js|json)", "a.js d/e/a.json", "a.jsx a."},
		{"a?(.min).js", "a.js a.min.js", "a.min.min.js"},
		{"+(a|bc).txt", "a.txt abca.txt", ".txt ab.txt"},
		{"x*(a|@(b|c))", "x xabc", "xd"},
		{"@(open", "@(open", "open"},
		{"a (1).txt", "", "a.txt"},
		{"*(*(a))*(*(a))b", "aab", strings.Repeat("a", 60)},
	} {
		for want, paths := range map[bool]string{true: c.matches, false: c.others} {
			for path := range strings.FieldsSeq(paths) {
				if Match(c.glob, path) != want {
					t.Errorf("Match(%q, %q) is not %v", c.glob, path, want)
				}
			}
		}
	}
}
