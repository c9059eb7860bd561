package discover

import (
	"cmp"
	"encoding/json"
	"slices"
)

// A TriggerKind is a kind of event that activates plugins.
type TriggerKind string

// The kinds. Startup is the start of the gateway, and takes no value.
const (
	Startup           TriggerKind = "startup"
	CommandTrigger    TriggerKind = "command"
	ProviderTrigger   TriggerKind = "provider"
	ChannelTrigger    TriggerKind = "channel"
	RouteTrigger      TriggerKind = "route"
	HarnessTrigger    TriggerKind = "agentHarness"
	CapabilityTrigger TriggerKind = "capability"
)

// Capabilities returns the values of a CapabilityTrigger.
func Capabilities() []string { return []string{"provider", "channel", "tool", "hook"} }

// A Trigger is what a plan is made for.
type Trigger struct {
	Kind  TriggerKind
	Value string
}

// MarshalJSON writes the host's form, in which the value's key depends on the kind.
func (t Trigger) MarshalJSON() ([]byte, error) {
	key := string(t.Kind)
	if t.Kind == HarnessTrigger {
		key = "runtime"
	}
	return json.Marshal(with(nil, optional(string(t.Kind)), "kind").Set(key, optional(t.Value)))
}

// A Plan says which plugins a trigger activates.
type Plan struct {
	Trigger   Trigger     `json:"trigger"`
	PluginIDs []string    `json:"pluginIds"`
	Entries   []PlanEntry `json:"entries"`
	// OnDemand are the enabled plugins that wait for a trigger, and AutoEnabled those that the config enables by using
	// them. Both are filled for Startup alone.
	OnDemand    []string    `json:"onDemand,omitzero"`
	AutoEnabled []PlanEntry `json:"autoEnabled,omitzero"`
}

// A PlanEntry is a plugin with its reasons. One that begins "activation-" is a hint under that key of the manifest;
// one that begins "manifest-" follows from what the plugin owns.
type PlanEntry struct {
	PluginID string   `json:"pluginId"`
	Origin   Origin   `json:"origin"`
	Reasons  []string `json:"reasons"`
}

// Plan returns the plugins that a trigger activates, by id. Like the host's planner, it passes over those that the
// config turns off or leaves out of its allowlist, but not those that are merely off by default.
func (s *Snapshot) Plan(trigger Trigger) Plan {
	plan := Plan{Trigger: trigger, PluginIDs: []string{}, Entries: []PlanEntry{}}
	reasonsFor := func(p *Plugin) []string {
		if !s.written.permits(p.ID) {
			return nil
		}
		return p.answers(trigger)
	}
	if trigger.Kind == Startup {
		reasonsFor, plan.OnDemand, plan.AutoEnabled = s.newStartup().reasons, []string{}, []PlanEntry{}
	}
	for _, p := range slices.SortedFunc(slices.Values(s.plugins), inNameOrder()) {
		reasons := reasonsFor(p)
		if len(reasons) > 0 {
			plan.PluginIDs, plan.Entries = append(plan.PluginIDs, p.ID), append(plan.Entries, PlanEntry{p.ID, p.Origin, reasons})
		}
		if trigger.Kind != Startup || !p.Activation.Enabled {
			continue
		}
		if len(reasons) == 0 && p.bundle == nil {
			plan.OnDemand = append(plan.OnDemand, p.ID)
		}
		if automatic := s.automatic[p.ID]; len(automatic) > 0 {
			plan.AutoEnabled = append(plan.AutoEnabled, PlanEntry{p.ID, p.Origin, automatic})
		}
	}
	return plan
}

// Starts reports whether the gateway loads a plugin as it starts.
func (s *Snapshot) Starts(id string) bool { return slices.Contains(s.startupPlan().PluginIDs, id) }

// A claim is a reason for activating a plugin, and the ids for which it holds.
type claim struct {
	reason string
	ids    []string
}

func (p *Plugin) answers(trigger Trigger) (reasons []string) {
	if trigger.Kind != CapabilityTrigger {
		for _, c := range p.claimsOn(trigger.Kind) {
			if containsFolded(c.ids, trigger.Value) {
				reasons = append(reasons, c.reason)
			}
		}
		return reasons
	}
	if slices.Contains(p.hints("onCapabilities"), trigger.Value) {
		reasons = append(reasons, "activation-capability-hint")
	}
	for _, c := range p.claimsOn(TriggerKind(trigger.Value)) {
		if len(c.ids) > 0 {
			reasons = append(reasons, c.reason)
		}
	}
	if trigger.Value == "tool" && len(p.Contracts["tools"]) > 0 {
		reasons = append(reasons, "manifest-tool-contract")
	}
	if trigger.Value == "hook" && p.bundle != nil && p.bundle.hasHookFiles {
		reasons = append(reasons, "manifest-hook-owner")
	}
	return reasons
}

func (p *Plugin) claimsOn(kind TriggerKind) []claim {
	switch kind {
	case CommandTrigger:
		var commands, aliases []string
		for _, command := range p.declared.Get("cliCommands").Items() {
			if subcommands := command.Get("hasSubcommands"); text(command.Get("description")) != "" && (subcommands.IsTrue() || subcommands.IsFalse()) {
				commands = append(commands, text(command.Get("name")))
			}
		}
		for _, alias := range p.commandAliases().Items() {
			aliases = append(aliases, cmp.Or(text(alias.Get("cliCommand")), text(alias.Get("name"))))
		}
		return []claim{{"activation-command-hint", p.hints("onCommands")}, {"manifest-cli-command-owner", commands}, {"manifest-command-alias", aliases}}
	case ProviderTrigger:
		return []claim{
			{"activation-provider-hint", p.hints("onProviders")}, {"manifest-provider-owner", p.Providers},
			{"manifest-setup-provider-owner", p.claims(SetupProviderOwner)},
		}
	case ChannelTrigger:
		return []claim{{"activation-channel-hint", p.hints("onChannels")}, {"manifest-channel-owner", p.Channels}}
	case RouteTrigger:
		return []claim{{"activation-route-hint", p.hints("onRoutes")}}
	case HarnessTrigger:
		return []claim{{"activation-agent-harness-hint", p.hints("onAgentHarnesses")}}
	}
	return nil
}
