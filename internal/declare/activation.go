package declare

import (
	"cmp"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

// residents are the registrations that the host never loads a plugin for: they work only if it started with the gateway.
var residents = map[string]string{
	"on": "hooks", "registerHook": "hooks", "registerService": "services", "registerGatewayDiscoveryService": "services",
	"registerHttpRoute": "HTTP routes", "registerGatewayMethod": "gateway methods", "registerCommand": "chat commands",
	"registerSessionAction": "session actions", "registerSessionExtension": "session extensions",
	"registerAgentEventSubscription": "event subscriptions", "registerControlUiDescriptor": "Control UI entries",
}

// Idle describes the registrations that do nothing because an enabled plugin does not start with the gateway.
type Idle struct {
	// Things names them in the plural, and At is the first.
	Things []string
	At     diag.Position
	// Unless is what an operator can do that may start the plugin, or "" if its manifest gives no way.
	Unless string
	// Remedy is nil if the author has set activation.onStartup.
	Remedy *Declaration
}

// FindIdle returns nil if nothing waits in vain. full is the plugin in full mode, and pending what Missing returned.
func FindIdle(snapshot *discover.Snapshot, manifest *jsonedit.Value, full *registry.Loaded, pending []Declaration) *Idle {
	idle := &Idle{}
	var first *registry.Attempt
	for _, attempt := range full.Attempts {
		thing := residents[attempt.Method]
		if thing == "" || !attempt.Live || attempt.Refused && !isBlockedHook(full, attempt) || slices.Contains(idle.Things, thing) {
			continue
		}
		idle.Things, first = append(idle.Things, thing), cmp.Or(first, attempt)
	}
	if len(idle.Things) == 0 || snapshot.Starts(full.ID) || StartsWhenUsed(manifest) || slices.ContainsFunc(pending, bringsStart) {
		return nil
	}
	idle.At, idle.Unless = first.Position(), operatorsWay(manifest, full)
	if manifest.Get("activation", "onStartup") == nil {
		idle.Remedy = &Declaration{Topic: Activation, Name: "onStartup", Path: []string{"activation", "onStartup"}, Value: jsonedit.NewBool(true), At: idle.At}
	} else if idle.Unless != "" {
		return nil
	}
	return idle
}

// StartsWhenUsed reports whether setting the plugin up is what starts it.
func StartsWhenUsed(manifest *jsonedit.Value) bool {
	return len(manifest.Get("channels").Strings())+len(kinds(manifest.Get("kind")))+len(manifest.Get("activation", "onConfigPaths").Strings()) > 0
}

func bringsStart(d Declaration) bool {
	return d.Topic == Channel || d.Topic == Kind || d.Key() == "contracts.tools" || d.Key() == "contracts.trustedToolPolicies"
}

func isBlockedHook(full *registry.Loaded, attempt *registry.Attempt) bool {
	return attempt.Method == "on" && slices.ContainsFunc(full.Diagnostics, func(d *diag.Diagnostic) bool {
		return d.Code == "hook-blocked" && d.Position == attempt.Position()
	})
}

func operatorsWay(manifest *jsonedit.Value, full *registry.Loaded) string {
	if slices.ContainsFunc(full.Diagnostics, func(d *diag.Diagnostic) bool { return d.Code == "hook-blocked" }) {
		return "sets plugins.entries." + full.ID + ".hooks.allowConversationAccess"
	}
	if HasSelectable(manifest) {
		return "selects one of its providers"
	}
	return ""
}

// HasSelectable reports whether a manifest declares something that starts its plugin once the config names it.
func HasSelectable(manifest *jsonedit.Value) bool {
	count := manifest.Get("providers").Len() + manifest.Get("cliBackends").Len() + manifest.Get("activation", "onAgentHarnesses").Len()
	for _, family := range []string{
		"speech", "realtimeTranscription", "realtimeVoice", "imageGeneration", "videoGeneration", "musicGeneration", "webSearch", "embedding", "decision", "worker",
	} {
		count += manifest.Get("contracts", family+"Providers").Len()
	}
	return count > 0
}
