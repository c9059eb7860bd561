package check

import (
	"openclaw/internal/diag"
)

// relay reports what discovery and loading raised, at the severity that each code has for an author.
func (p *Pass) relay() {
	for _, problem := range p.Discovered {
		p.Report(graded(problem))
	}
	for _, plugin := range p.Plugins {
		for _, loaded := range plugin.Loads {
			for _, problem := range loaded.Diagnostics {
				p.Report(graded(problem)).PluginID = plugin.ID
			}
		}
	}
}

func graded(problem *diag.Diagnostic) *diag.Diagnostic {
	problem = new(*problem)
	if code, known := Explain(problem.Code); known {
		problem.Severity = code.Severity
	}
	return problem
}
