package discover

import "testing"

func TestEnablement(t *testing.T) {
	const current = "meta: {lastTouchedVersion: '2026.9.6'}, "
	for _, c := range []struct{ root, members, config, source, reason string }{
		{globalRoot, "", "", "default", ""},
		{globalRoot, "", "plugins: {enabled: false, entries: {p: {enabled: true}}}", "disabled", "plugins disabled"},
		{globalRoot, "", "plugins: {deny: ['P'], allow: ['p']}", "disabled", "blocked by denylist"},
		{globalRoot, "", "plugins: {entries: {p: {enabled: false}}}", "disabled", "disabled in config"},
		{globalRoot, "channels: ['c']", "channels: {c: {enabled: false}}", "disabled", "channel disabled in config"},
		{globalRoot, "", "plugins: {allow: ['q']}", "disabled", "not in allowlist"},
		{globalRoot, "", "plugins: {allow: ['q'], entries: {p: {enabled: true}}}", "explicit", "enabled in config"},
		{globalRoot, "", "plugins: {allow: ['p']}", "explicit", "selected in allowlist"},
		{workspaceRoot, "", "", "disabled", "workspace plugin (disabled by default)"},
		{workspaceRoot, "channels: ['c']", "channels: {c: {room: 1}}", "disabled", "workspace plugin (disabled by default)"},
		{workspaceRoot, "", "plugins: {slots: {contextEngine: 'p'}}", "explicit", "selected context engine slot"},
		{bundledRoot, "", "plugins: {allow: ['p']}", "disabled", "bundled (disabled by default)"},
		{bundledRoot, "enabledByDefault: true", "", "default", "bundled default enablement"},
		{bundledRoot, "enabledByDefault: true, providers: ['x']", "plugins: {allow: ['q']}", "default", "bundled default enablement"},
		{bundledRoot, "enabledByDefault: true, providers: ['x']", current + "plugins: {allow: ['q']}", "disabled", "not in allowlist"},
		{bundledRoot, "channels: ['c']", "channels: {c: {enabled: true}}, plugins: {allow: ['q']}", "explicit", "channel enabled in config"},
		{bundledRoot, "channels: ['c']", "channels: {c: {room: 1}}", "auto", "c configured"},
		{bundledRoot, "providers: ['x']", "agents: {defaults: {model: {fallbacks: ['x/y']}}}", "auto", "x/y model configured"},
		{bundledRoot, "contracts: {webSearchProviders: ['x']}", "tools: {web: {search: {provider: 'X'}}}", "auto", "x web search provider selected"},
		{globalRoot, "kind: 'memory'", "plugins: {allow: ['q'], slots: {memory: 'p'}}", "explicit", "selected memory slot"},
		{globalRoot, "kind: 'memory'", "", "disabled", `memory slot set to "memory-core"`},
		{globalRoot, "kind: 'memory'", "plugins: {slots: {memory: 'None'}}", "disabled", "memory slot disabled"},
		{globalRoot, "kind: ['memory', 'context-engine']", "", "default", ""},
	} {
		t.Run(c.members+" "+c.config, func(t *testing.T) {
			h := newHome(t)
			h.plugin(c.root+"p", c.members)
			got := h.load("{" + c.config + "}").Find("p").Activation
			h.equal("activation", []any{got.Enabled, got.Source, got.Reason}, []any{c.source != "disabled", c.source, c.reason})
		})
	}
}

func TestAPreferredChannelPluginTurnsItsRivalOff(t *testing.T) {
	h := newHome(t)
	h.plugin(bundledRoot+"old", "channels: ['c']")
	h.plugin(globalRoot+"new", "channels: ['c'], channelConfigs: {c: {schema: {}, preferOver: ['old']}}")
	s := h.load("{channels: {c: {room: 1}}}")
	h.equal("reasons", []string{s.Find("old").Activation.Reason, s.Find("new").Activation.Reason}, []string{"disabled in config", "c configured"})
}

func TestTheDefaultMemoryStaysOnToDream(t *testing.T) {
	h := newHome(t)
	h.plugin(bundledRoot+"memory-core", "kind: 'memory'")
	h.plugin(globalRoot+"notes", "kind: 'memory'")
	for dreaming, want := range map[string]bool{"{}": true, "{enabled: false}": false} {
		s := h.load("{plugins: {slots: {memory: 'notes'}, entries: {notes: {config: {dreaming: " + dreaming + "}}}}}")
		h.equal("enabled with dreaming "+dreaming, s.Find("memory-core").Activation.Enabled, want)
	}
}
