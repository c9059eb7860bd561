package discover

import (
	"encoding/json"

	"openclaw/internal/diag"
)

// A Finding is a diagnostic with the plugin id and the path that the host reports it under. Either may be empty.
type Finding struct {
	*diag.Diagnostic
	PluginID, Source string
}

// MarshalJSON writes the host's fields, then ours.
func (f Finding) MarshalJSON() ([]byte, error) {
	level := string(f.Severity)
	if f.Severity == diag.Warning {
		level = "warn"
	}
	return json.Marshal(struct {
		Level    string `json:"level"`
		PluginID string `json:"pluginId,omitempty"`
		Source   string `json:"source,omitempty"`
		*diag.Diagnostic
	}{level, f.PluginID, f.Source, f.Diagnostic})
}

// found is what a scan gave, in the host's order.
type found struct {
	plugins  []*Plugin
	findings []Finding
}

func (f *found) report(pluginID, source string, problem *diag.Diagnostic) {
	if problem.File == "" {
		problem.File = source
	}
	f.findings = append(f.findings, Finding{problem, pluginID, source})
}

func (f *found) add(more found) {
	f.plugins = append(f.plugins, more.plugins...)
	f.findings = append(f.findings, more.findings...)
}

func uniqueFindings(findings []Finding) (result []Finding) {
	seen := map[[3]string]bool{}
	for _, f := range findings {
		if key := [3]string{f.PluginID, f.Source, f.Message}; !seen[key] {
			seen[key] = true
			result = append(result, f)
		}
	}
	return result
}
