package discover

import (
	"runtime"
	"slices"
	"strings"
)

const (
	chosenChannel       = "channel enabled in config"
	chosenMemory        = "selected memory slot"
	chosenContextEngine = "selected context engine slot"
)

// choice returns the way in which the operator chose a plugin, or "".
func (p policy) choice(plugin *Plugin) string {
	channelOn, _ := p.channels(plugin)
	switch {
	case p.enabled(plugin.ID).IsTrue():
		return "enabled in config"
	case plugin.Origin == Bundled && channelOn:
		return chosenChannel
	case p.slot(MemorySlot) == plugin.ID:
		return chosenMemory
	case p.slot(ContextEngineSlot) == plugin.ID:
		return chosenContextEngine
	case plugin.Origin != Bundled && p.allows(plugin.ID):
		return "selected in allowlist"
	}
	return ""
}

// activate decides whether a plugin is enabled; the first rule that fits wins.
// The effective policy is the written one after plugins have enabled themselves.
func activate(p *Plugin, written, effective policy, automatic []string) Activation {
	choice := written.choice(p)
	off := func(reason string) Activation {
		return Activation{Explicit: choice != "", Source: "disabled", Reason: reason}
	}
	on := func(source, reason string) Activation {
		return Activation{Enabled: true, Explicit: source == "explicit", Source: source, Reason: reason}
	}
	_, channelsOff := written.channels(p)
	channelOn, _ := effective.channels(p)
	switch forbidden := effective.forbids(p.ID); {
	case forbidden != "":
		return off(forbidden)
	case channelsOff:
		return off("channel disabled in config")
	case p.Origin == Workspace && !effective.allows(p.ID) && !effective.enabled(p.ID).IsTrue() && choice != chosenContextEngine:
		return off("workspace plugin (disabled by default)")
	case effective.slot(MemorySlot) == p.ID:
		return on("explicit", chosenMemory)
	case effective.slot(ContextEngineSlot) == p.ID:
		return on("explicit", chosenContextEngine)
	case effective.leavesOut(p.ID) && choice != chosenChannel:
		return off("not in allowlist")
	case choice != "":
		return on("explicit", choice)
	case len(automatic) > 0:
		return on("auto", strings.Join(automatic, "; "))
	case effective.enabled(p.ID).IsTrue():
		return on("auto", "enabled by effective config")
	case p.Origin != Bundled:
		return on("default", "")
	case channelOn:
		return on("auto", "channel configured")
	case p.isEnabledByDefault():
		return on("default", "bundled default enablement")
	}
	return off("bundled (disabled by default)")
}

func (p *Plugin) isEnabledByDefault() bool {
	platform := strings.Replace(runtime.GOOS, "windows", "win32", 1)
	return p.declared.Get("enabledByDefault").IsTrue() || slices.Contains(texts(p.declared.Get("enabledByDefaultOnPlatforms")), platform)
}

// applyMemorySlot turns off a plugin that is only a memory and does not hold the slot.
func (s *Snapshot) applyMemorySlot(p *Plugin) {
	slot := s.effective.slot(MemorySlot)
	p.beforeSlot = p.Activation
	switch {
	case !p.HasKind("memory") || p.ID == slot:
	case p.DreamsBeside():
		p.Activation = Activation{Enabled: true, Source: "auto", Reason: `dreaming sidecar for selected memory slot "` + slot + `"`}
	case p.Activation.Enabled && len(p.Kinds) == 1:
		reason := "memory slot disabled"
		if slot != "" {
			reason = `memory slot set to "` + slot + `"`
		}
		p.Activation = Activation{Explicit: p.Activation.Explicit, Source: "disabled", Reason: reason}
	}
}

// ActivationAtImport decides whether the host imports the plugin. Unless it is bundled, the memory slot counts only
// afterwards, when the entry's own kind is known.
func (p *Plugin) ActivationAtImport() Activation {
	if p.Origin == Bundled || p.Activation.Enabled {
		return p.Activation
	}
	return p.beforeSlot
}

// DreamsBeside reports whether p is the default memory, kept on to consolidate the memories of the one that replaced it.
func (p *Plugin) DreamsBeside() bool {
	s := p.snapshot
	holder := s.byID(s.effective.slot(MemorySlot))
	return p.ID == defaultMemoryPlugin && s.effective.forbids(p.ID) == "" && holder != nil && holder.HasKind("memory") &&
		holder.Activation.Enabled && !holder.Settings.Get("config", "dreaming", "enabled").IsFalse()
}

// Slot returns the id that holds a slot, MemorySlot or ContextEngineSlot, or "" if the slot is off.
func (s *Snapshot) Slot(key string) string {
	if key == ContextEngineSlot && text(s.written.config.Get("plugins", "slots", key)) == "" {
		return "legacy"
	}
	return s.written.slot(key)
}
