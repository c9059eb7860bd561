package discover

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// A demand is something in the config that needs a plugin, and so enables it.
type demand struct {
	plugin *Plugin
	reason string
	// channel is set if a configured channel makes the demand.
	channel string
}

// demands lists them in the host's order, which is that of the reasons in a record.
func (s *Snapshot) demands() []demand {
	selected := selection{s.config}
	list := s.channelDemands()
	add := func(reason string, plugins ...*Plugin) {
		for _, p := range plugins {
			list = append(list, demand{plugin: p, reason: reason})
		}
	}
	for _, provider := range unique(s.collect(func(p *Plugin) []string { return texts(p.declared.Get("autoEnableWhenConfiguredProviders")) })) {
		if containsFolded(selected.providers(), provider) {
			add(provider+" auth configured", s.where(func(p *Plugin) bool {
				return slices.Contains(texts(p.declared.Get("autoEnableWhenConfiguredProviders")), provider)
			})[0])
		}
	}
	var served []*Plugin
	for _, model := range selected.models() {
		if owners := s.modelOwners(model); len(owners) == 1 && !slices.Contains(served, owners[0]) {
			served = append(served, owners[0])
			add(model+" model configured", owners[0])
		}
	}
	for _, rule := range []struct {
		contract, noun         string
		selected               []string
		bundledOnly, firstOnly bool
	}{
		{"speechProviders", "speech", selected.speechProviders(), false, false},
		{"realtimeVoiceProviders", "realtime voice", selected.realtimeProviders(), false, false},
		{"workerProviders", "worker", selected.workerProviders(), true, false},
		{"decisionProviders", "decision", selected.decisionProviders(), false, false},
		{"webSearchProviders", "web search", selected.webSearchProviders(), false, true},
		{"webFetchProviders", "web fetch", textsAt(s.config, "tools.web.fetch.provider"), true, true},
	} {
		for _, id := range rule.selected {
			owners := s.where(func(p *Plugin) bool {
				return containsFolded(p.Contracts[rule.contract], id) && (!rule.bundledOnly || p.Origin == Bundled)
			})
			if rule.firstOnly && len(owners) > 1 {
				owners = owners[:1]
			}
			add(fold(id)+" "+rule.noun+" provider selected", owners...)
		}
	}
	for _, harness := range selected.harnesses() {
		add(harness+" agent runtime configured", s.where(func(p *Plugin) bool { return containsFolded(p.harnesses(), harness) })...)
	}
	for _, p := range s.plugins {
		for _, feature := range s.configuredFeatures(p) {
			add(p.ID+" "+feature+" configured", p)
		}
	}
	return list
}

func (p *Plugin) harnesses() []string {
	return append(p.hints("onAgentHarnesses"), texts(p.declared.Get("cliBackends"))...)
}

func (s *Snapshot) channelDemands() (list []demand) {
	for _, channel := range unique(s.collect(func(p *Plugin) []string { return p.Channels })) {
		owners := s.where(func(p *Plugin) bool {
			return slices.Contains(p.Channels, channel) && (p.Origin != Workspace || s.written.allows(p.ID) || s.written.enabled(p.ID).IsTrue())
		})
		if !slices.ContainsFunc(owners, func(p *Plugin) bool { return s.isConfigured(p, channel) }) {
			continue
		}
		rivals := slices.DeleteFunc(slices.Clone(owners), func(p *Plugin) bool {
			return !slices.ContainsFunc(owners, func(other *Plugin) bool { return p.replaces(other, channel) || other.replaces(p, channel) })
		})
		if len(rivals) == 0 {
			rivals = owners[:1]
		}
		for _, p := range rivals {
			list = append(list, demand{p, channel + " configured", channel})
		}
	}
	return list
}

// replaces reports whether p asks to serve a channel in place of another plugin.
func (p *Plugin) replaces(other *Plugin, channel string) bool {
	preferred := texts(p.channelConfigs().Get(channel, "preferOver"))
	if len(preferred) == 0 {
		preferred = texts(p.packaged("openclaw", "channel", "preferOver"))
	}
	return p != other && slices.Contains(preferred, other.ID)
}

// modelOwners goes by the provider of a reference. For a bare model name, an outside plugin beats a bundled one.
func (s *Snapshot) modelOwners(ref string) []*Plugin {
	if provider, _, found := strings.Cut(ref, "/"); found {
		if owners := s.Owners(ProviderOwner, provider); len(owners) > 0 {
			return owners
		}
		return s.Owners(CLIBackendOwner, provider)
	}
	owners := s.where(func(p *Plugin) bool {
		return slices.ContainsFunc(texts(p.declared.Get("modelSupport", "modelPrefixes")), func(prefix string) bool { return strings.HasPrefix(ref, prefix) })
	})
	if len(owners) > 1 {
		return slices.DeleteFunc(owners, func(p *Plugin) bool { return p.Origin == Bundled })
	}
	return owners
}

// configuredFeatures names what a plugin's own config sets up.
func (s *Snapshot) configuredFeatures(p *Plugin) (features []string) {
	if !s.getsDefaults(p) {
		return nil
	}
	written := s.config.Get("plugins", "entries", p.ID, "config")
	setting := func(key string) *jsonedit.Value {
		return cmp.Or(written.Get(key), p.ConfigSchema.Get("properties", key, "default"))
	}
	if isObject(setting("webSearch")) && len(p.Providers) > 0 && len(p.Contracts["webSearchProviders"]) > 0 {
		features = append(features, "web search")
	}
	if len(p.Contracts["tools"]) > 0 && slices.ContainsFunc(keys(p.ConfigSchema.Get("properties")), func(key string) bool {
		return key != "webSearch" && key != "webFetch" && setting(key) != nil
	}) {
		features = append(features, "tool")
	}
	if isObject(setting("webFetch")) && len(p.Contracts["webFetchProviders"]) > 0 {
		features = append(features, "web fetch")
	}
	return features
}
