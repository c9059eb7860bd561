package discover

import (
	"cmp"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// HostConfig returns what plugins get as api.config: the config once plugins have enabled themselves,
// with the defaults of its channels and of its plugins' entries filled in.
func (s *Snapshot) HostConfig() *jsonedit.Value { return s.hostConfig() }

func (s *Snapshot) fillDefaults() *jsonedit.Value {
	config := s.effective.config
	for channel, settings := range config.Get("channels").Members() {
		if _, declared := s.channelSchema(channel); declared != nil {
			if compiled, err := schema.Compile(declared); err == nil {
				config = with(config, compiled.WithDefaults(settings), "channels", channel)
			}
		}
	}
	entries := config.Get("plugins", "entries").CopyObject()
	if entries.Len() == 0 {
		return config
	}
	for _, p := range s.plugins {
		if entries.Get(p.ID) == nil || !s.getsDefaults(p) {
			continue
		}
		if resolved, _, err := p.ResolvedConfig(); err == nil {
			entries.Set(p.ID, with(entries.Get(p.ID), resolved, "config"))
		}
	}
	return with(config, entries, "plugins", "entries")
}

// channelSchema returns the schema that a channel's config is held to, and its owner. An enabled owner comes first.
func (s *Snapshot) channelSchema(channel string) (*Plugin, *jsonedit.Value) {
	owners := s.where(func(p *Plugin) bool { return p.channelConfigs().Get(channel, "schema") != nil })
	if len(owners) == 0 {
		return nil, nil
	}
	owner := cmp.Or(first(owners, func(p *Plugin) bool { return p.Activation.Enabled }), owners[0])
	return owner, owner.channelConfigs().Get(channel, "schema")
}

// CheckChannels validates channels.<id> of the host's config against the plugin's channelConfigs.
// The host refuses to start with one of these errors.
func (p *Plugin) CheckChannels() (diagnostics []*diag.Diagnostic) {
	for channel, settings := range p.snapshot.config.Get("channels").Members() {
		owner, declared := p.snapshot.channelSchema(channel)
		if owner == nil || owner.ID != p.ID {
			continue
		}
		declaredAt := p.inManifest("channelConfigs", channel, "schema")
		compiled, err := schema.Compile(declared)
		if err != nil {
			diagnostics = append(diagnostics, diag.Errorf("invalid-channel-config", "channels.%s: invalid config for plugin %s: %s", channel, p.ID, err).At(declaredAt))
			continue
		}
		diagnostics = append(diagnostics, uncheckedKeywords(compiled, declaredAt)...)
		_, problems := compiled.ValidateWithDefaults(settings)
		for _, problem := range problems {
			key := strings.TrimSuffix("channels."+channel+"."+problem.Path, ".<root>")
			diagnostics = append(diagnostics, diag.Errorf("invalid-channel-config", "%s: invalid config for plugin %s: %s", key, p.ID, problem.Message).
				At(diag.Position{File: p.snapshot.locations.File}))
		}
	}
	return diagnostics
}
