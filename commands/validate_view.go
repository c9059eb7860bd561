package commands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/release"
	"openclaw/internal/ui/terminal"
	"openclaw/internal/validate"
)

// validationFindings prints what a validation found. That the code was not run to its end goes without saying after an error.
func (o *output) validationFindings(list []*diag.Diagnostic) (shown []*diag.Diagnostic) {
	failed := diag.HasErrors(list)
	shown = slices.DeleteFunc(slices.Clone(list), func(d *diag.Diagnostic) bool { return failed && d.Code == "code-not-checked" })
	o.diagnostics(shown)
	return shown
}

// verdict ends a validation. For a plugin that is valid, the line is the host's.
func (o *output) verdict(result *validate.Result, shown []*diag.Diagnostic) {
	subject, counts := cmp.Or(result.PluginID, terminal.ShortPath(result.Root)), tally(shown)
	if result.Release.Before(release.Latest()) {
		o.messages.Linef("Checked against OpenClaw %s. For the newest known, give --target %s.", result.Release.Version(), release.Latest().Version())
	}
	switch {
	case len(result.Errors) > 0 && slices.ContainsFunc(result.Findings, func(d *diag.Diagnostic) bool { return !slices.Contains(shown, d) }):
		o.messages.Linef("Validation of %s failed before all its code was checked: %s.", subject, counts)
		return
	case len(result.Errors) > 0:
		o.messages.Linef("Validation of %s failed: %s.", subject, counts)
		return
	case !result.Valid:
		o.messages.Linef("No verdict on %s: %s. %s", subject, counts, result.Needs)
		return
	}
	if counts != "" {
		o.messages.Linef("No errors, %s.", counts)
	}
	for _, pass := range result.Passes {
		if pass.NeedsCompiling() {
			o.results.Linef("Plugin %s is valid as source. OpenClaw needs it compiled.", pass.ID())
		} else {
			o.results.Linef("Plugin %s is valid.", pass.ID())
		}
	}
}

// tally counts the causes among errors and warnings.
func tally(findings []*diag.Diagnostic) string {
	counts := map[diag.Severity]int{}
	for _, group := range diag.ByCause(findings) {
		counts[group[0].Severity]++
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
