package discover

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// An Override is what the command line says about one plugin, over the host's config.
type Override struct {
	// Config, unless nil, replaces the plugin's config.
	Config *jsonedit.Value
	// Hooks, unless nil, replaces the operator's settings for the plugin's hooks.
	Hooks *jsonedit.Value
	// Channels, unless nil, replaces the config of all channels.
	Channels *jsonedit.Value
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
	if override.Channels != nil {
		in.config = with(in.config, override.Channels, "channels")
	}
	if override.Bundled {
		in.promoted = append(slices.Clone(in.promoted), id)
	}
	return newSnapshot(in)
}

// WithChannelsChecked returns a snapshot in which each channel's config has the defaults of its schema.
// Like the host's gateway, it refuses a config that the schema does not accept.
func (s *Snapshot) WithChannelsChecked() (*Snapshot, error) {
	channels := s.inputs.config.Get("channels").CopyObject()
	for _, p := range s.plugins {
		for id, described := range p.channelConfigs().Members() {
			if channels.Get(id) == nil || !p.Activation.Enabled {
				continue
			}
			compiled, err := schema.Compile(described.Get("schema"))
			if err != nil {
				continue
			}
			filled, problems := compiled.ValidateWithDefaults(channels.Get(id))
			if len(problems) > 0 {
				return nil, diag.Errorf("invalid-channel-config", "the config of the channel %s is invalid: %s", id, compiled.Explain(filled))
			}
			channels.Set(id, filled)
		}
	}
	if channels.Len() == 0 {
		return s, nil
	}
	return s.With("", Override{Channels: channels}), nil
}

// SameButForChannels reports whether two configs, as they were written, differ in nothing but "channels" and the stamp
// that OpenClaw's CLI puts on each edit.
func (s *Snapshot) SameButForChannels(other *Snapshot) bool {
	rest := func(config *jsonedit.Value) *jsonedit.Value {
		return config.CopyObject().Set("channels", nil).Set("meta", nil)
	}
	return jsonedit.Equal(rest(s.config), rest(other.config))
}
