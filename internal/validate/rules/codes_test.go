package rules_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/validate/rules"
)

var update = flag.Bool("update", false, "rewrite docs/codes.md")

const codesPage = "../../../docs/codes.md"

func TestCodesPageIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Codes\n\nEvery finding of [`plugins validate`](validate.md) has one of these codes.\n\n" +
		"<!-- Generated from the rules in internal/validate/rules: go test ./internal/validate/rules -run CodesPage -update -->\n")
	for _, rule := range rules.Rules() {
		if len(rule.Codes) > 0 {
			fmt.Fprintf(&page, "\n## %s\n", rule.Title)
		}
		for _, code := range rule.Codes {
			fmt.Fprintf(&page, "\n### %s\n\n*%s.* %s %s\n\nRemedy: %s\n", code.Name, code.Severity, code.Cause, code.Consequence, code.Remedy)
		}
	}
	if *update {
		if err := os.WriteFile(codesPage, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, _ := os.ReadFile(codesPage); string(written) != page.String() {
		t.Error("docs/codes.md is stale; run go test ./internal/validate/rules -run CodesPage -update")
	}
}

func TestEachCodeIsExplainedOnce(t *testing.T) {
	seen := map[string]bool{}
	for _, rule := range rules.Rules() {
		for _, code := range rule.Codes {
			if seen[code.Name] || slices.Contains([]string{string(code.Severity), code.Cause, code.Consequence, code.Remedy}, "") {
				t.Errorf("%s is explained twice, or only in part", code.Name)
			}
			seen[code.Name] = true
		}
	}
}

// neverFindings are raised below validate, but only for a host's own config, by another command, as a notice, or as a failure of the job.
var neverFindings = strings.Fields(`auto-enable-probes-not-run bundled-plugins-not-checked install-records-not-checked workspace-scope-omitted
	memory-slot-unfilled required-plugin-missing unverified-origin missing-dependencies invalid-channel-config config-variable-unset
	configured-plugin-path-unavailable configured-plugin-path-inspection-failed sdk-not-found plugin-not-found import-root-barrel
	state-unavailable runtime-unavailable engine-chosen needs-node secret-unavailable sdk-seam-missing`)

var raisedCode = regexp.MustCompile(`(?:(?:Errorf|Warningf|Infof|warnf|problem)\(|diag\.From\([\w.]+, |\b[cC]ode(?:, \w+)?(?::| =) +)"([a-z]+(?:-[a-z]+)+)"`)

func TestEveryRaisedCodeIsExplained(t *testing.T) {
	found := 0
	for _, dir := range []string{".", "../../host/registry", "../../project/discover", "../../engine", "../../js/bundle", "../../sdk/imports", "../../sdk/uses", "../../js/scan", "../../../manifest"} {
		err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "testdata") {
				return err
			}
			source, err := os.ReadFile(path)
			for _, match := range raisedCode.FindAllStringSubmatch(string(source), -1) {
				found++
				if _, known := rules.Explain(match[1]); !known && !slices.Contains(neverFindings, match[1]) {
					t.Errorf("%s raises %s, which no rule explains", path, match[1])
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if found == 0 {
		t.Error("the pattern for raised codes matches nothing")
	}
}
