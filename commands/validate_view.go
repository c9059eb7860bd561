package commands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/check"
	"openclaw/internal/diag"
	"openclaw/internal/terminal"
	"openclaw/internal/validate"
)

// verdict ends a validation. For a plugin that was wholly checked and is valid, the line is the host's.
func (o *output) verdict(result *validate.Result) {
	if !result.Valid {
		subject := cmp.Or(result.PluginID, terminal.ShortPath(result.Root))
		o.messages.Linef("Validation of %s failed: %s.", subject, tally(result.Diagnostics()))
		return
	}
	for _, pass := range result.Passes {
		if !slices.ContainsFunc(result.Findings, isLargeGap) {
			o.results.Linef("Plugin %s is valid.", pass.ID())
		} else {
			o.results.Linef("Plugin %s has no errors, but not everything could be checked.", pass.ID())
		}
	}
}

// isLargeGap leaves out the notes about one tool or one import, which are printed but do not put the verdict in doubt.
func isLargeGap(finding *check.Finding) bool {
	code, _ := check.Explain(finding.Code)
	return code.Unchecked && finding.Severity == diag.Warning
}

func tally(findings []*diag.Diagnostic) string {
	counts := map[diag.Severity]int{}
	for _, finding := range findings {
		counts[finding.Severity]++
	}
	var parts []string
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		if count := counts[severity]; count == 1 {
			parts = append(parts, "1 "+string(severity))
		} else if count > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", count, severity))
		}
	}
	return strings.Join(parts, ", ")
}
