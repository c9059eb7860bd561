package discover

import (
	"slices"

	"openclaw/internal/jsonedit"
)

// An Override is what the command line says about one plugin, over the host's config.
type Override struct {
	// Config, unless nil, replaces the plugin's config.
	Config *jsonedit.Value
	// Hooks, unless nil, replaces the operator's settings for the plugin's hooks.
	Hooks *jsonedit.Value
	// Bundled treats the plugin as shipped with the host, and so trusted. Whether it is enabled does not change.
	Bundled bool
}

// With returns a snapshot in which the plugin with that id is overridden. No file is read, and s stays as it is.
func (s *Snapshot) With(id string, override Override) *Snapshot {
	in := s.inputs
	key := id
	for _, written := range keys(in.config.Get("plugins", "entries")) {
		if fold(written) == fold(id) {
			key = written
		}
	}
	if override.Hooks != nil {
		in.config = with(in.config, override.Hooks, "plugins", "entries", key, "hooks")
	}
	if override.Config != nil {
		in.config = with(in.config, override.Config, "plugins", "entries", key, "config")
		in.givenConfig = append(slices.Clone(in.givenConfig), id)
	}
	if override.Bundled {
		in.promoted = append(slices.Clone(in.promoted), id)
	}
	return newSnapshot(in)
}
