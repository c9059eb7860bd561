package probe

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/validate/rules"
)

// Each row of the page names codes and probes that exist, or gives a reason. Each error has a row.
func TestHostChecksPage(t *testing.T) {
	page, err := os.ReadFile("../../docs/host-checks.md")
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]bool{}
	for _, row := range regexp.MustCompile(`(?m)^\| (.+) \| (.*) \|`).FindAllStringSubmatch(string(page), -1) {
		if row[2] == "Found by" || strings.HasPrefix(row[2], "Not checked: ") {
			continue
		}
		for item := range strings.SplitSeq(strings.ReplaceAll(row[2], "`", ""), ", ") {
			name, isProbe := strings.CutPrefix(item, "probe ")
			_, exists := rules.Explain(name)
			if isProbe {
				exists = slices.ContainsFunc(probes, func(p *probe) bool { return p.name == name })
			}
			if named[item] = true; !exists {
				t.Errorf("%q names %q, which does not exist", row[1], item)
			}
		}
	}
	for _, rule := range rules.Rules() {
		for _, code := range rule.Codes {
			if code.Severity == diag.Error && !named[code.Name] {
				t.Errorf("docs/host-checks.md has no row for the error %s", code.Name)
			}
		}
	}
}
