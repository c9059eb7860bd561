package discover

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/discover/hostconfig"
	"openclaw/internal/jsonedit"
)

// A Snapshot is all that one config and its plugins' files said at one moment.
// Nothing changes it, and callers must not change what it hands out.
type Snapshot struct {
	inputs
	written, effective policy
	// automatic holds the reasons for which plugins enabled themselves.
	automatic map[string][]string
	found
}

// inputs are what was read from outside. A snapshot follows from them alone.
type inputs struct {
	getenv    func(string) string
	locations hostconfig.Locations
	workspace string
	config    *jsonedit.Value
	admitted  found
}

func newSnapshot(in inputs) *Snapshot {
	s := &Snapshot{inputs: in, written: readPolicy(in.config)}
	s.findings = slices.Clone(in.admitted.findings)
	for _, admitted := range in.admitted.plugins {
		p := *admitted
		p.snapshot = s
		s.plugins = append(s.plugins, &p)
	}
	s.effective = s.written
	for _, p := range s.plugins {
		p.Settings = s.effective.entries[fold(p.ID)]
		p.Activation = activate(p, s.written, s.effective, s.automatic[p.ID])
		s.checkChannelConfigs(p)
	}
	for _, p := range s.plugins {
		s.applyMemorySlot(p)
	}
	s.findings = uniqueFindings(s.findings)
	for _, f := range s.findings {
		if p := s.byID(f.PluginID); p != nil {
			p.Diagnostics = append(p.Diagnostics, f.Diagnostic)
		}
	}
	return s
}

func (s *Snapshot) checkChannelConfigs(p *Plugin) {
	if p.Origin == Bundled || !s.written.permits(p.ID) {
		return
	}
	described := p.channelConfigs()
	missing := slices.DeleteFunc(slices.Clone(p.Channels), func(channel string) bool { return described.Get(channel) != nil })
	if len(missing) > 0 {
		s.report(p.ID, p.declaredIn, diag.Warningf("channel-configs-missing", "channel plugin manifest declares %s without channelConfigs metadata; "+
			"add openclaw.plugin.json#channelConfigs so config schema and setup surfaces work before runtime loads. "+
			"Channels without channelConfigs still appear in channel listings, but setup UI may be limited.", strings.Join(missing, ", ")).
			At(p.inManifest("channels")))
	}
}

// Plugins returns the plugins in the host's load order, disabled ones included.
func (s *Snapshot) Plugins() []*Plugin { return slices.Clone(s.plugins) }

// Find returns the plugin with an id, or else the first with that name, or nil.
func (s *Snapshot) Find(idOrName string) *Plugin {
	if p := s.byID(idOrName); p != nil {
		return p
	}
	return first(s.plugins, func(p *Plugin) bool { return p.Name == idOrName })
}

func (s *Snapshot) byID(id string) *Plugin {
	return first(s.plugins, func(p *Plugin) bool { return p.ID == id })
}

func first(plugins []*Plugin, wanted func(*Plugin) bool) *Plugin {
	if at := slices.IndexFunc(plugins, wanted); at >= 0 {
		return plugins[at]
	}
	return nil
}

// Diagnostics returns those that belong to none of the plugins, such as the reason for which one was not found.
func (s *Snapshot) Diagnostics() (list []*diag.Diagnostic) {
	for _, f := range s.findings {
		if s.byID(f.PluginID) == nil {
			list = append(list, f.Diagnostic)
		}
	}
	return list
}

// Findings returns the diagnostics of the snapshot and of all its plugins, in the host's order and form.
func (s *Snapshot) Findings() []Finding { return slices.Clone(s.findings) }

// HostConfig returns what plugins get as api.config.
func (s *Snapshot) HostConfig() *jsonedit.Value { return s.effective.config }

// WorkspaceDir returns the agent's workspace. It is empty if the config has several agents and none that leads.
func (s *Snapshot) WorkspaceDir() string { return s.workspace }

// StateDir returns the folder in which the host keeps its state.
func (s *Snapshot) StateDir() string { return s.locations.State }
