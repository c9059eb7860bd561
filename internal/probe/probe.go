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
	// appliesTo, if set, picks the plugins.
	appliesTo func(*registry.Loaded) bool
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
	&serviceLifecycle, &hookAnswer, &toolInTurn, &promptGuidance, &nodeCommand,
	&memoryPrompt, &memoryPreparation, &memoryFlushPlan, &memoryArtifacts,
	&sessionCatalog, &sessionDiscussion,
	&cliBackendConfig, &cliBackendTools, &cliBackendSideQuestion,
	&channelAccounts, &channelSetupEntry, &channelMessageTool, &channelMediaParams, &channelSend, &channelPoll, &channelInteractive,
	&workerProvision, &workerSSH, &workerInspect, &workerDestroy, &workerProfile,
	&embeddingOrder, &mcpResolverTime, &mcpResolverIsolation, &providerCatalog, &providerStream,
}

func (p *probe) covers(method string, subject value) bool {
	return slices.Contains(p.methods, method) && (p.applies == nil || p.applies(subject))
}

func (p *probe) subjects(running *registry.Running) []*registry.Registration {
	return slices.DeleteFunc(running.Of(p.methods...), func(r *registry.Registration) bool {
		return !p.covers(r.Method, r.Arg(0)) || p.appliesTo != nil && !p.appliesTo(r.Plugin)
	})
}

// having picks the subjects that have something at a path.
func having(path ...string) func(value) bool {
	return func(subject value) bool { return subject.Get(path...).IsTruthy() }
}
