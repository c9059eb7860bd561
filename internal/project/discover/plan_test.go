package discover

import (
	"strings"
	"testing"
)

func summary(entries []PlanEntry) string {
	var parts []string
	for _, entry := range entries {
		parts = append(parts, entry.PluginID+": "+strings.Join(entry.Reasons, " "))
	}
	return strings.Join(parts, "; ")
}

const owning = `providers: ['acme'], channels: ['chat'], cliBackends: ['acme-cli'], contracts: {tools: ['t']}, legacyPluginIds: ['former'],
	commandAliases: [{name: 'go', cliCommand: 'run'}], setup: {providers: [{id: 'wizard'}]}, providerAuthAliases: {acme2: 'acme', stolen: 'other'},
	modelCatalog: {providers: {acme: {}, other: {}}}, channelConfigs: {chat: {schema: {}}}`

func TestPlansTellHintsFromOwnership(t *testing.T) {
	h := newHome(t)
	h.plugin(globalRoot+"owner", owning)
	h.plugin(globalRoot+"denied", owning)
	h.plugin(globalRoot+"hinted", `activation: {onCommands: ['Run'], onProviders: ['acme'], onChannels: ['chat'], onRoutes: ['in'],
		onAgentHarnesses: ['loop'], onCapabilities: ['tool']}`)
	h.write(globalRoot+"pack/hooks/hooks.json", "{}")
	s := h.load("{plugins: {deny: ['denied']}}")
	for trigger, want := range map[Trigger]string{
		{CommandTrigger, "run"}:        "hinted: activation-command-hint; owner: manifest-command-alias",
		{CommandTrigger, "go"}:         "",
		{ProviderTrigger, "ACME"}:      "hinted: activation-provider-hint; owner: manifest-provider-owner",
		{ProviderTrigger, "wizard"}:    "owner: manifest-setup-provider-owner",
		{ChannelTrigger, "chat"}:       "hinted: activation-channel-hint; owner: manifest-channel-owner",
		{RouteTrigger, "in"}:           "hinted: activation-route-hint",
		{HarnessTrigger, "loop"}:       "hinted: activation-agent-harness-hint",
		{CapabilityTrigger, "tool"}:    "hinted: activation-capability-hint; owner: manifest-tool-contract",
		{CapabilityTrigger, "channel"}: "hinted: activation-channel-hint; owner: manifest-channel-owner",
		{CapabilityTrigger, "hook"}:    "pack: manifest-hook-owner",
	} {
		h.equal(string(trigger.Kind)+" "+trigger.Value, summary(s.Plan(trigger).Entries), want)
	}
}

func TestBeingEnabledIsNotEnoughToStart(t *testing.T) {
	h := newHome(t)
	h.plugin(globalRoot+"eager", "activation: {onStartup: true}")
	h.plugin(globalRoot+"unchosen", "activation: {onStartup: true}")
	h.plugin(globalRoot+"idle", "")
	h.plugin(globalRoot+"hooked", "")
	h.plugin(globalRoot+"notes", "kind: 'memory'")
	h.plugin(bundledRoot+"chat", "channels: ['chat']")
	h.plugin(bundledRoot+"native", "providers: ['native']")
	h.plugin(bundledRoot+"plain", "providers: ['plain'], modelCatalog: {providers: {plain: {api: 'openai-responses', models: [{id: 'm'}]}}}")
	plan := h.load(`{channels: {chat: {room: 1}}, agents: {defaults: {models: {'native/m': {}, 'plain/m': {}}}},
		plugins: {slots: {memory: 'notes'}, entries: {eager: {enabled: true}, idle: {enabled: true}, hooked: {hooks: {timeoutMs: 5}}}}}`).Plan(Trigger{Kind: Startup})
	h.equal("started", summary(plan.Entries),
		"chat: configured-channel; eager: activation-startup-hint; hooked: configured-hook-policy; native: configured-model-provider; notes: memory-slot")
	h.equal("on demand", plan.OnDemand, []string{"idle", "plain", "unchosen"})
	h.equal("enabled automatically", summary(plan.AutoEnabled), "chat: chat configured; native: native/m model configured; plain: plain/m model configured")
}

func TestOwnerLookup(t *testing.T) {
	h := newHome(t)
	h.plugin(globalRoot+"Owner", owning)
	h.plugin(globalRoot+"bystander", "")
	s := h.load("{}")
	for kind, id := range map[OwnerKind]string{
		ChannelOwner: "chat", ChannelConfigOwner: "chat", ProviderOwner: "acme2", CLIBackendOwner: "ACME-cli", SetupProviderOwner: "wizard",
		CommandAliasOwner: "go", ModelCatalogOwner: "acme", ContractOwner: "tools",
	} {
		h.equal("owner of "+id, ids(s.Owners(kind, id)), "Owner")
		h.equal("owners of what is not its own", ids(s.Owners(kind, "other"))+ids(s.Owners(kind, "stolen")), "")
	}
	for name, want := range map[string]string{"owner": "Owner", "former": "Owner", "chat": "Owner", "Unknown": "Unknown"} {
		h.equal("id for "+name, s.NormalizeID(" "+name+" "), want)
	}
}
