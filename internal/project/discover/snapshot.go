package discover

import (
	"slices"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/hostconfig"
)

// A Snapshot is all that one config and its plugins' files said at one moment.
// Nothing changes it, and callers must not change what it hands out.
type Snapshot struct {
	inputs
	written, effective policy
	// automatic holds the reasons for which plugins enabled themselves.
	automatic map[string][]string
	found
	// Each plugin asks for these, and each depends on all plugins, so they are worked out once.
	hostConfig  func() *jsonedit.Value
	startupPlan func() Plan
}

// inputs are what was read from outside. A snapshot follows from them alone.
type inputs struct {
	getenv    func(string) string
	locations hostconfig.Locations
	workspace string
	config    *jsonedit.Value
	admitted  found
	// notes are about the config and about what was not looked at.
	notes []*diag.Diagnostic
	// complete is set if every root that is known was scanned.
	complete, bundledUnknown bool
	// byPath is set if the plugins were named by their folders, and no host config was read.
	byPath bool
	// givenConfig and promoted are the ids of overridden plugins.
	givenConfig, promoted []string
}

func newSnapshot(in inputs) *Snapshot {
	s := &Snapshot{inputs: in, written: readPolicy(in.config, fold)}
	s.hostConfig = sync.OnceValue(s.fillDefaults)
	s.startupPlan = sync.OnceValue(func() Plan { return s.Plan(Trigger{Kind: Startup}) })
	s.findings = slices.Clone(in.admitted.findings)
	for _, admitted := range in.admitted.plugins {
		p := *admitted
		p.snapshot = s
		s.plugins = append(s.plugins, &p)
	}
	effective, automatic := s.autoEnable()
	s.effective, s.automatic = readPolicy(effective, fold), automatic
	for _, p := range s.plugins {
		p.Settings = s.effective.entries[fold(p.ID)]
		rules := s.effective
		if len(p.Providers) > 0 {
			rules = rules.sparing(p)
		}
		p.Activation = activate(p, s.written, rules, s.automatic[p.ID])
		if slices.Contains(in.promoted, p.ID) {
			p.Origin, p.Trusted = Bundled, true
		}
		s.checkChannelConfigs(p)
		s.checkBundledName(p)
	}
	for _, p := range s.plugins {
		s.applyMemorySlot(p)
	}
	s.findings = uniqueFindings(s.findings)
	for _, f := range s.findings {
		if p := s.byID(f.PluginID); p != nil {
			p.Diagnostics = append(p.Diagnostics, f)
		}
	}
	return s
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
			list = append(list, f)
		}
	}
	return slices.Concat(list, s.checkMemorySlot(), s.Notes())
}

// Notes returns the last of Diagnostics: what was not looked at, and the config's variables that have no value.
func (s *Snapshot) Notes() []*diag.Diagnostic { return slices.Concat(s.notes, s.noteProbes()) }

// Findings returns the diagnostics of the snapshot and of all its plugins, in the host's order and form, without Notes.
func (s *Snapshot) Findings() []*diag.Diagnostic { return slices.Clone(s.findings) }

// WorkspaceDir returns the agent's workspace. It is empty if the config has several agents and none that leads.
func (s *Snapshot) WorkspaceDir() string { return s.workspace }

// ByPath reports whether the plugins were named by their folders, and not found through the host's config.
func (s *Snapshot) ByPath() bool { return s.byPath }

// StateDir returns the folder in which the host keeps its state.
func (s *Snapshot) StateDir() string { return s.locations.State }
