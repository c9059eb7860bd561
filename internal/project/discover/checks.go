package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
	"openclaw/manifest"
)

// This file holds the warnings that do not keep a plugin from loading.

func (f *found) checkCatalogEntries(p *Plugin) {
	for _, key := range []string{"providerCatalogEntry", "capabilityCatalogEntry"} {
		entry := text(p.declared.Get(key))
		if entry != "" && (filepath.IsAbs(entry) || realPathIn(p.Root, filepath.Join(p.Root, entry)) == "") {
			f.report(p.ID, p.declaredIn, diag.Warningf("catalog-entry-outside-root", "plugin manifest %s must resolve inside the plugin root; ignoring entry", key).
				At(p.inManifest(key)))
		}
	}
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

// checkBundledName holds a bundled package to OpenClaw's naming rule, which the host does not enforce while loading.
func (s *Snapshot) checkBundledName(p *Plugin) {
	name, wanted := text(p.packaged("name")), "@openclaw/"+p.packageID
	suffixes := []string{"-provider", "-plugin", "-speech", "-sandbox", "-media-understanding"}
	suffix, found := strings.CutPrefix(name, wanted)
	if p.Origin != Bundled || name == "" || found && (suffix == "" || slices.Contains(suffixes, suffix)) {
		return
	}
	s.report(p.ID, filepath.Join(p.Root, manifest.PackageFileName),
		diag.Warningf("bundled-package-name", "a bundled plugin's package should be named %s, not %s", wanted, name).
			At(p.inPackage(p.packaged("name"))).WithFix("The name may end in one of %s.", strings.Join(suffixes, ", ")))
}

func (s *Snapshot) checkMemorySlot() []*diag.Diagnostic {
	slot := s.Slot(MemorySlot)
	holder := s.byID(slot)
	if slot == "" || s.written.off || !s.complete || holder == nil && s.bundledUnknown || holder != nil && holder.HasKind("memory") && holder.Activation.Enabled {
		return nil
	}
	return []*diag.Diagnostic{diag.Warningf("memory-slot-unfilled", "memory slot plugin not found or not marked as memory: %s", slot).
		WithFix(`Set plugins.slots.memory to an enabled plugin of kind "memory", or to "none".`)}
}

// StaleIDs returns the ids that the config names and no plugin has, each after its place in the config. They are not
// certain if the plugins that OpenClaw ships are unknown.
func (s *Snapshot) StaleIDs() (stale [][2]string, certain bool) {
	settings := s.config.Get("plugins")
	note := func(place, id string) {
		// The host keeps an entry that only says "off" as the mark of a plugin that was removed on purpose.
		entry := settings.Get("entries", id)
		isMark := place != "plugins.deny" && entry.Len() == 1 && entry.Get("enabled").IsFalse()
		isFound := slices.ContainsFunc(s.plugins, func(p *Plugin) bool { return fold(p.ID) == fold(id) }) ||
			slices.ContainsFunc(s.findings, func(f *diag.Diagnostic) bool { return f.PluginID == id })
		if s.complete && !isMark && !isFound {
			stale = append(stale, [2]string{place, id})
		}
	}
	for id := range settings.Get("entries").Members() {
		note("plugins.entries."+id, id)
	}
	for _, list := range []string{"allow", "deny"} {
		for _, id := range texts(settings.Get(list)) {
			note("plugins."+list, id)
		}
	}
	return stale, !s.bundledUnknown
}

// noteProbes names the disabled plugins that the host would ask, by running their setup-api file, whether to enable them.
func (s *Snapshot) noteProbes() []*diag.Diagnostic {
	var ids []string
	for _, p := range s.plugins {
		if p.Activation.Enabled || s.refuses(p) {
			continue
		}
		if slices.ContainsFunc([]string{"setup-api.js", "setup-api.ts", "dist/setup-api.js"}, func(name string) bool {
			source, _ := textfile.Read(filepath.Join(p.Root, name))
			return strings.Contains(source, "registerAutoEnableProbe")
		}) {
			ids = append(ids, p.ID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return []*diag.Diagnostic{{
		Code: "auto-enable-probes-not-run", Severity: diag.Info,
		Message: "these disabled plugins have code that may enable them, which was not run: " + strings.Join(ids, ", "),
	}}
}
