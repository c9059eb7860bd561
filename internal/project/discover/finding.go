package discover

import (
	"cmp"

	"openclaw/internal/diag"
)

// found is what a scan gave, in the host's order.
type found struct {
	plugins  []*Plugin
	findings []*diag.Diagnostic
}

func (f *found) report(pluginID, source string, problem *diag.Diagnostic) {
	problem = problem.Of(pluginID, source)
	problem.File = cmp.Or(problem.File, source)
	f.findings = append(f.findings, problem)
}

func (f *found) add(more found) {
	f.plugins = append(f.plugins, more.plugins...)
	f.findings = append(f.findings, more.findings...)
}

func uniqueFindings(findings []*diag.Diagnostic) (result []*diag.Diagnostic) {
	seen := map[[3]string]bool{}
	for _, f := range findings {
		if key := [3]string{f.PluginID, f.Source, f.Message}; !seen[key] {
			seen[key] = true
			result = append(result, f)
		}
	}
	return result
}
