// Package probe plays the host's side of each contract that a plugin has registered for. Each probe is one file.
package probe

import (
	"slices"

	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

type (
	value  = *jsonedit.Value
	object = map[string]any
)

// A probe holds each registration of some methods to one contract.
type probe struct {
	name    string
	methods []string
	// applies, if set, picks the registrations by their first argument.
	applies func(subject value) bool
	// ofPlugin, if set, picks plugins, each of which is one subject as a whole.
	ofPlugin func(*registry.Loaded) bool
	// parts, if set, names the things that a subject holds. Each gets an outcome, and all share a runtime.
	parts func(*trial) []string
	// withAccounts loads the plugins with an account for each channel.
	withAccounts bool
	// spends marks a probe that may cost money.
	spends bool
	// sends marks one that reaches the channel's service if the author names a target.
	sends bool
	// withoutServices leaves the plugin's services unstarted.
	withoutServices bool
	// run returns what it saw if the contract holds. It ends early through the trial's failf or skipf.
	run func(*trial) string
}

// probes run in this order.
var probes = []*probe{
	&serviceLifecycle, &hookAnswer, &turnHook, &toolInTurn, &turnCommand, &promptGuidance, &nodeCommand,
	&memoryPrompt, &memoryPreparation, &memoryFlushPlan, &memoryArtifacts,
	&sessionCatalog, &sessionDiscussion,
	&cliBackendConfig, &cliBackendTools, &cliBackendSideQuestion,
	&channelAccounts, &channelAccountLifetime, &channelSetupEntry, &channelMessageTool, &channelMediaParams, &channelSend, &channelPoll, &channelInteractive,
	&workerProvision, &workerSSH, &workerInspect, &workerDestroy, &workerProfile,
	&embeddingOrder, &mcpResolverTime, &mcpResolverIsolation, &providerCatalog, &providerStream,
}

func (p *probe) covers(method string, subject value) bool {
	return slices.Contains(p.methods, method) && (p.applies == nil || p.applies(subject))
}

func (p *probe) subjects(running *registry.Running) (found []*registry.Registration) {
	for _, plugin := range running.Alive() {
		if p.ofPlugin != nil && p.ofPlugin(plugin) {
			found = append(found, &registry.Registration{Plugin: plugin})
		}
	}
	return append(found, slices.DeleteFunc(running.Of(p.methods...), func(r *registry.Registration) bool { return !p.covers(r.Method, r.Arg(0)) })...)
}

// counterpart finds a subject again in another load of the plugins, or returns nil.
func (p *probe) counterpart(subject *registry.Registration, running *registry.Running) *registry.Registration {
	for _, other := range p.subjects(running) {
		if other.Plugin.ID == subject.Plugin.ID && slices.Equal(other.Names, subject.Names) && other.Position() == subject.Position() {
			return other
		}
	}
	return nil
}

// having picks the subjects that have something at a path.
func having(path ...string) func(value) bool {
	return func(subject value) bool { return subject.Get(path...).IsTruthy() }
}
