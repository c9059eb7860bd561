package discover

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// ResolvedConfig returns what the plugin gets as api.pluginConfig, defaults included, and warnings for the keywords of
// its schema that were not checked. The error is the host's "invalid config" as a *diag.Diagnostic. A bundle has no config.
func (p *Plugin) ResolvedConfig() (*jsonedit.Value, []*diag.Diagnostic, error) {
	if p.ConfigSchema == nil {
		return nil, nil, nil
	}
	declaredAt := p.inManifest("configSchema")
	compiled, err := schema.Compile(p.ConfigSchema)
	if err != nil {
		return nil, nil, diag.Errorf("invalid-config", "invalid config: %s", err).At(declaredAt)
	}
	warnings := uncheckedKeywords(compiled, declaredAt)
	config, problems := compiled.Config(p.Settings.Get("config"))
	if len(problems) == 0 {
		return config, warnings, nil
	}
	problem := diag.Errorf("invalid-config", "invalid config: %s", joinProblems(problems))
	if p.place.alone || slices.Contains(p.snapshot.givenConfig, p.ID) {
		return nil, warnings, problem.At(declaredAt).WithFix("Give the plugin a config that meets its schema, with --plugin-config.")
	}
	return nil, warnings, problem.At(diag.Position{File: p.snapshot.locations.File}).WithFix("Correct plugins.entries.%s.config.", p.ID)
}

func uncheckedKeywords(compiled *schema.Schema, at diag.Position) (warnings []*diag.Diagnostic) {
	for _, keyword := range compiled.Unchecked() {
		warnings = append(warnings, diag.Warningf("config-not-fully-checked", "the config was not checked against %s", keyword).At(at))
	}
	return warnings
}

func joinProblems(problems []schema.Problem) string {
	lines := make([]string, len(problems))
	for i, problem := range problems {
		lines[i] = problem.String()
	}
	return strings.Join(lines, ", ")
}
