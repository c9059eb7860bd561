package validate

import (
	"openclaw/internal/discover"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// loadable returns a copy of the plugin that the gateway will run even though its schema refuses an empty config, so
// that one run finds everything. The keys that it made up are returned too. A config that was given is never replaced.
func loadable(plugin *discover.Plugin) (_ *discover.Plugin, madeUp []string) {
	if _, _, err := plugin.ResolvedConfig(); err == nil {
		return plugin, nil
	}
	config := plugin.Settings.Get("config")
	if compiled, err := schema.Compile(plugin.ConfigSchema); err == nil {
		if config != nil {
			return plugin, nil
		}
		config = schema.Placeholder(plugin.ConfigSchema)
		for key := range config.Members() {
			madeUp = append(madeUp, key)
		}
		config = compiled.WithDefaults(config)
	}
	lenient := *plugin
	lenient.ConfigSchema = jsonedit.NewObject().Set("type", jsonedit.NewString("object"))
	lenient.Settings = plugin.Settings.CopyObject().Set("config", config.CopyObject())
	return &lenient, madeUp
}
