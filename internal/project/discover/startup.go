package discover

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// A startup decides which plugins load when the gateway starts. Being enabled is not enough for that.
type startup struct {
	*Snapshot
	selected selection
	// At start, the config may name a plugin by any id that it owns.
	written, effective policy
	modelProviders     []string
}

func (s *Snapshot) newStartup() startup {
	key := func(name string) string { return fold(s.NormalizeID(name)) }
	start := startup{Snapshot: s, selected: selection{s.config}, written: readPolicy(s.config, key), effective: readPolicy(s.effective.config, key)}
	start.modelProviders = providersOf(slices.DeleteFunc(start.selected.chatModels(), start.isServedByCore))
	return start
}

func (s startup) reasons(p *Plugin) (reasons []string) {
	if s.effective.forbids(p.ID) != "" {
		return nil
	}
	state := activate(p, s.written, s.effective, nil)
	// A plugin from outside starts only if the operator chose it.
	chosen := state.Enabled && (p.Origin == Bundled || state.Explicit)
	if reason := s.channelReason(p); reason != "" {
		if chosen {
			return []string{reason}
		}
		return nil
	}
	// A bundled provider may be spared the allowlist.
	spared := activate(p, s.written, s.effective.sparing(p), nil).Enabled
	provides := chosen || p.Origin == Bundled && spared
	bundled, permitted := p.Origin == Bundled, !s.written.leavesOut(p.ID)
	hooks := s.written.entries[fold(p.ID)].Get("hooks")
	hasHookPolicy := hooks.Get("allowConversationAccess").IsTrue() || hooks.Get("allowPromptInjection").IsTrue() ||
		hooks.Get("timeoutMs") != nil || hooks.Get("timeouts").Len() > 0
	ready := chosen && state.Source != "auto" && (!p.place.shipped || state.Explicit || !p.packaged("openclaw", "build", "bundledDist").IsFalse())
	offers := func(contract string, selected []string) bool { return overlaps(p.Contracts[contract], selected) }
	for _, rule := range []struct {
		reason string
		holds  bool
	}{
		{"activation-startup-hint", ready && p.declared.Get("activation", "onStartup").IsTrue()},
		{"activation-config-path-hint", (bundled || permitted && chosen) && slices.ContainsFunc(valuesAt(s.config, p.hints("onConfigPaths")...), isSwitchedOn)},
		{"activation-capability-hint", state.Enabled && state.Explicit && slices.Contains(p.hints("onCapabilities"), "hook")},
		{"memory-slot", ready && p.HasKind("memory") && s.Slot(MemorySlot) == p.ID && (permitted || s.config.Get("plugins", "slots", MemorySlot) != nil)},
		{"memory-dreaming", p.HasKind("memory") && s.Slot(MemorySlot) != p.ID && p.DreamsBeside()},
		{"context-engine-slot", ready && s.written.slot(ContextEngineSlot) == p.ID},
		{"configured-hook-policy", state.Enabled && hasHookPolicy},
		{"configured-agent-harness", permitted && (bundled || state.Enabled) && overlaps(p.harnesses(), s.selected.harnesses())},
		{"configured-model-provider", provides && overlaps(slices.Concat(p.Providers, texts(p.declared.Get("cliBackends"))), s.modelProviders)},
		{"configured-media-provider", provides && s.offersSelectedMedia(p)},
		{"configured-speech-provider", (bundled || chosen) && offers("speechProviders", s.selected.speechProviders())},
		{"configured-web-search-provider", spared && offers("webSearchProviders", s.selected.webSearchProviders())},
		{"configured-embedding-provider", spared && s.Slot(MemorySlot) != "" && offers("embeddingProviders", s.selected.embeddingProviders())},
		{"configured-decision-provider", state.Enabled && offers("decisionProviders", s.selected.decisionProviders())},
		{"configured-worker-provider", provides && offers("workerProviders", s.selected.workerProviders())},
		{"manifest-tool-contract", chosen && len(p.Contracts["tools"]) > 0},
		{"manifest-tool-policy-contract", chosen && len(p.Contracts["trustedToolPolicies"]) > 0},
	} {
		if rule.holds {
			reasons = append(reasons, rule.reason)
		}
	}
	return reasons
}

// channelReason is set for a plugin whose start depends on its channels alone.
func (s startup) channelReason(p *Plugin) (reason string) {
	for _, channel := range p.Channels {
		switch {
		case s.config.Get("channels", channel, "enabled").IsFalse():
		case s.isConfigured(p, channel):
			return "configured-channel"
		case p.Origin != Bundled && s.effective.enabled(p.ID).IsTrue():
			reason = "enabled-channel-plugin"
		}
	}
	return reason
}

func (s startup) offersSelectedMedia(p *Plugin) bool {
	of := func(path string) []string { return providersOf(modelsAt(s.config.Get("agents", "defaults"), path)) }
	voice := of("voiceModel")
	for contract, selected := range map[string][]string{
		"imageGenerationProviders": of("mediaModels.image"), "videoGenerationProviders": of("mediaModels.video"),
		"musicGenerationProviders": of("mediaModels.music"), "speechProviders": voice, "realtimeTranscriptionProviders": voice,
		"realtimeVoiceProviders": slices.Concat(voice, s.selected.realtimeProviders()),
	} {
		if overlaps(p.Contracts[contract], selected) {
			return true
		}
	}
	return false
}

// isServedByCore reports whether a model speaks a protocol that the host has built in, and so needs no plugin at start.
func (s startup) isServedByCore(ref string) bool {
	provider, model, _ := strings.Cut(ref, "/")
	if len(s.Owners(CLIBackendOwner, provider)) > 0 {
		return false
	}
	configured := s.config.Get("models", "providers", fold(provider))
	api := cmp.Or(modelAPI(configured, model), text(configured.Get("api")))
	for _, p := range s.Owners(ModelCatalogOwner, provider) {
		api = cmp.Or(api, modelAPI(p.declared.Get("modelCatalog", "providers", fold(provider)), model))
	}
	return slices.Contains([]string{
		"anthropic-messages", "azure-openai-responses", "google-generative-ai", "google-vertex", "mistral-conversations",
		"openai-chatgpt-responses", "openai-completions", "openai-responses",
	}, api)
}

// modelAPI returns the protocol of a model that a provider lists, or "".
func modelAPI(provider *jsonedit.Value, id string) string {
	for _, model := range provider.Get("models").Items() {
		if fold(model.Get("id").Text()) == fold(id) {
			return cmp.Or(text(model.Get("api")), text(provider.Get("api")))
		}
	}
	return ""
}
