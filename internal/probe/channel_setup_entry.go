package probe

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

var channelSetupEntry = probe{
	name: "channel-setup-entry", methods: channelMethods, withoutServices: true,
	run: func(t *trial) string {
		full, id := t.subject, t.subject.Names[0]
		if full.Plugin.SetupSource == "" {
			t.skipf("the package has no set-up entry")
		}
		wanted := t.channelFacts()
		setup := t.fresh(registry.SetupOnly, isolated)
		for _, plugin := range setup.Plugins {
			for _, problem := range plugin.Diagnostics {
				if plugin.ID == full.Plugin.ID && problem.Severity == diag.Error {
					t.check("the set-up entry", problem)
				}
			}
		}
		channels := setup.Of(channelMethods...)
		at := slices.IndexFunc(channels, func(channel *registry.Registration) bool { return channel.Names[0] == id })
		if at < 0 {
			t.failf("the set-up entry does not give the channel %s", id)
		}
		t.subject = channels[at]
		for fact, got := range t.channelFacts().Members() {
			if other := wanted.Get(fact); other != nil && !jsonedit.Equal(got, other) {
				t.failf("the set-up entry and the full one disagree on %s: %s against %s", fact, abridged(got.String()), abridged(other.String()))
			}
		}
		return "the set-up entry gives the same channel as the full one"
	},
}

// channelFacts are what an operator sets a channel up by.
func (t *trial) channelFacts() value {
	facts := jsonedit.NewObject().Set("accounts", jsonedit.NewStrings(t.accounts()))
	for _, path := range [][]string{{"meta", "label"}, {"capabilities", "chatTypes"}, {"configSchema", "schema"}} {
		fact, err := t.subject.Plugin.Session.Read(t.ctx, t.adapter(path...).ref)
		t.check("reading the channel", err)
		facts.Set(strings.Join(path, "."), fact)
	}
	return facts
}
