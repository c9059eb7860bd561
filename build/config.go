package build

import (
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// A trialConfig is what the plugin is loaded with: the given config, its schema's defaults, and placeholders for
// the required keys that are still absent.
type trialConfig struct {
	value  *jsonedit.Value
	madeUp []string
}

func (d *declarer) config() (trialConfig, error) {
	config := trialConfig{value: jsonedit.NewObject()}
	if len(d.options.PluginConfig) > 0 {
		if err := config.value.UnmarshalJSON(d.options.PluginConfig); err != nil || config.value.Kind() != jsonedit.Object {
			return config, diag.Errorf("usage", "the plugin's config must be a JSON object")
		}
	}
	declared := d.draft.Get("configSchema")
	for key, value := range schema.Placeholder(declared).Members() {
		if config.value.Get(key) == nil {
			config.value.Set(key, value)
			config.madeUp = append(config.madeUp, key)
		}
	}
	// A schema that does not compile is for validate to report, and has no defaults.
	if compiled, err := schema.Compile(declared); err == nil {
		config.value = compiled.WithDefaults(config.value)
	}
	return config, nil
}

// explain adds to a failure that a placeholder may have caused.
func (c trialConfig) explain(problem *diag.Diagnostic) *diag.Diagnostic {
	if len(c.madeUp) > 0 {
		problem.Fix = strings.TrimSpace(problem.Fix + "\nThe plugin had placeholders for " + strings.Join(c.madeUp, ", ") + ". Give real values with --plugin-config.")
	}
	return problem
}
