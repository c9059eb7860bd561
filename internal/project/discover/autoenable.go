package discover

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// autoEnable returns the config as the host changes it, in memory, to meet its demands, and each plugin's reasons.
func (s *Snapshot) autoEnable() (*jsonedit.Value, map[string][]string) {
	config, reasons := s.config, map[string][]string{}
	// While a listed path cannot be read, the host does not guess who owns what.
	unread := slices.ContainsFunc(s.findings, func(f *diag.Diagnostic) bool { return strings.HasPrefix(f.Code, "configured-plugin-path-") })
	if s.written.off || unread {
		return config, reasons
	}
	admit := func(id string) {
		allow := config.Get("plugins", "allow").Strings()
		if len(allow) > 0 && !slices.Contains(allow, id) {
			config = with(config, jsonedit.NewStrings(append(allow, id)), "plugins", "allow")
		}
	}
	demands := slices.DeleteFunc(s.demands(), func(d demand) bool { return s.refuses(d.plugin) })
	for _, d := range demands {
		p, id := d.plugin, d.plugin.ID
		switchPath := []string{"plugins", "entries", id, "enabled"}
		switch {
		case p.Origin == Workspace:
			continue
		case slices.ContainsFunc(demands, func(other demand) bool { return other.plugin.replaces(p, other.channel) }):
			if !s.written.allows(id) && !hasSettings(s.written.entries[fold(id)]) {
				config = with(config, jsonedit.NewBool(false), switchPath...)
			}
			continue
		case p.Origin == Bundled && d.channel != "":
			switchPath = []string{"channels", d.channel, "enabled"}
		}
		if !config.Get(switchPath...).IsTrue() || readPolicy(config, fold).leavesOut(id) {
			config = with(config, flag(true), switchPath...)
			admit(id)
			reasons[id] = append(reasons[id], d.reason)
		}
	}
	// Settings for a plugin count as listing it.
	for _, p := range slices.SortedFunc(slices.Values(s.plugins), inNameOrder()) {
		if !s.refuses(p) && (hasSettings(config.Get("plugins", "entries", p.ID)) || s.getsDefaults(p)) {
			admit(p.ID)
		}
	}
	return config, reasons
}

// getsDefaults reports whether the host, on reading its config, gives a plugin an entry with its schema's defaults.
func (s *Snapshot) getsDefaults(p *Plugin) bool {
	losesSlot := slices.Equal(p.Kinds, []string{"memory"}) && s.Slot(MemorySlot) != p.ID
	return p.ConfigSchema != nil && (s.written.entries[fold(p.ID)].Get("config") != nil || !losesSlot && activate(p, s.written, s.written, nil).Enabled)
}

// refuses reports whether the operator has said no to a plugin, which no demand overrules.
func (s *Snapshot) refuses(p *Plugin) bool {
	return s.written.forbids(p.ID) != "" || slices.Contains(p.Channels, p.ID) && s.config.Get("channels", p.ID, "enabled").IsFalse()
}

func hasSettings(entry *jsonedit.Value) bool {
	return entry.Get("enabled").IsTrue() || slices.ContainsFunc(valuesAt(entry, "config", "hooks", "subagent", "llm"), isObject)
}
