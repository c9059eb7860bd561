package discover

import (
	"cmp"
	"slices"

	"openclaw/internal/jsonedit"
	"openclaw/internal/release/version"
)

// The keys of plugins.slots.
const (
	MemorySlot        = "memory"
	ContextEngineSlot = "contextEngine"
)

const defaultMemoryPlugin = "memory-core"

func slotOfKind(kind string) string {
	switch kind {
	case "memory":
		return MemorySlot
	case "context-engine":
		return ContextEngineSlot
	}
	return ""
}

// A policy is what a host config says about plugins, by folded id.
type policy struct {
	config      *jsonedit.Value
	off         bool
	allow, deny []string
	entries     map[string]*jsonedit.Value
}

// readPolicy takes the function that gives the folded id for a name in the config.
func readPolicy(config *jsonedit.Value, idOf func(name string) string) policy {
	plugins := config.Get("plugins")
	p := policy{config: config, off: plugins.Get("enabled").IsFalse(), entries: map[string]*jsonedit.Value{}}
	for _, id := range texts(plugins.Get("allow")) {
		p.allow = append(p.allow, idOf(id))
	}
	for _, id := range texts(plugins.Get("deny")) {
		p.deny = append(p.deny, idOf(id))
	}
	for id, entry := range plugins.Get("entries").Members() {
		merged := p.entries[idOf(id)].CopyObject()
		for key, value := range entry.Members() {
			merged.Set(key, value)
		}
		p.entries[idOf(id)] = merged
	}
	return p
}

// slot returns the plugin that a slot names, or "" if it is off or the config is silent about it.
func (p policy) slot(key string) string {
	id := text(p.config.Get("plugins", "slots", key))
	switch {
	case fold(id) == "none":
		return ""
	case key == MemorySlot:
		return cmp.Or(id, defaultMemoryPlugin)
	}
	return id
}

func (p policy) enabled(id string) *jsonedit.Value { return p.entries[fold(id)].Get("enabled") }

func (p policy) allows(id string) bool { return slices.Contains(p.allow, fold(id)) }

func (p policy) leavesOut(id string) bool { return len(p.allow) > 0 && !p.allows(id) }

// forbids returns the reason for which the operator has turned a plugin off, or "".
func (p policy) forbids(id string) string {
	switch {
	case p.off:
		return "plugins disabled"
	case slices.Contains(p.deny, fold(id)):
		return "blocked by denylist"
	case p.enabled(id).IsFalse():
		return "disabled in config"
	}
	return ""
}

func (p policy) permits(id string) bool { return p.forbids(id) == "" && !p.leavesOut(id) }

// sparing returns the policy for a bundled provider. An allowlist that no release since 2026.7.2 has written is
// taken to mean outside plugins alone, as it did before. The host keeps this choice in its database, which we do not read.
func (p policy) sparing(plugin *Plugin) policy {
	mode, lastWriter := p.config.Get("plugins", "bundledDiscovery"), text(p.config.Get("meta", "lastTouchedVersion"))
	if plugin.Origin == Bundled && len(p.allow) > 0 && (mode.Text() == "compat" || mode == nil && !version.AtLeast(lastWriter, "2026.7.2")) {
		p.allow = append(slices.Clone(p.allow), fold(plugin.ID))
	}
	return p
}

// channels reports whether the config turns any of a plugin's channels on, and whether it turns all of them off.
func (p policy) channels(plugin *Plugin) (anyOn, allOff bool) {
	allOff = len(plugin.Channels) > 0
	for _, channel := range plugin.Channels {
		enabled := p.config.Get("channels", channel, "enabled")
		anyOn, allOff = anyOn || enabled.IsTrue(), allOff && enabled.IsFalse()
	}
	return anyOn, allOff
}
