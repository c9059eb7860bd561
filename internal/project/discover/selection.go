package discover

import (
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// This file reads which channels, models and providers a host config selects.

// valuesAt follows dotted paths, in which * stands for every member or item.
func valuesAt(root *jsonedit.Value, paths ...string) (values []*jsonedit.Value) {
	for _, path := range paths {
		key, rest, nested := strings.Cut(path, ".")
		children := []*jsonedit.Value{root.Get(key)}
		if key == "*" {
			children = slices.Clone(root.Items())
			for _, member := range root.Members() {
				children = append(children, member)
			}
		}
		for _, child := range children {
			if nested && child != nil {
				values = append(values, valuesAt(child, rest)...)
			} else if child != nil {
				values = append(values, child)
			}
		}
	}
	return values
}

func textsAt(root *jsonedit.Value, paths ...string) []string {
	return unique(texts(jsonedit.NewArray(valuesAt(root, paths...)...)))
}

func isSwitchedOn(value *jsonedit.Value) bool {
	return !value.IsFalse() && !value.Get("enabled").IsFalse()
}

// A selection is a host config, asked what it selects.
type selection struct{ config *jsonedit.Value }

// agents returns the defaults, then each agent.
func (s selection) agents() *jsonedit.Value {
	return jsonedit.NewArray(valuesAt(s.config, "agents.defaults", "agents.entries.*", "agents.list.*")...)
}

// modelsAt returns model references, each written alone or as {primary, fallbacks}.
func modelsAt(root *jsonedit.Value, paths ...string) (refs []string) {
	for _, path := range paths {
		refs = append(refs, textsAt(root, path, path+".primary", path+".fallbacks.*")...)
	}
	return refs
}

// chatModels are those that agents talk with.
func (s selection) chatModels() []string {
	refs := modelsAt(s.agents(), "*.model", "*.utilityModel")
	for _, models := range valuesAt(s.agents(), "*.models") {
		refs = append(refs, keys(models)...)
	}
	return refs
}

func (s selection) models() []string {
	return unique(slices.Concat(
		s.chatModels(),
		modelsAt(s.agents(), "*.imageModel", "*.voiceModel", "*.pdfModel", "*.mediaModels.*", "*.heartbeat.model", "*.subagents.model",
			"*.compaction.model", "*.compaction.memoryFlush.model", "*.tools.exec.reviewer.model", "*.tts.summaryModel"),
		modelsAt(s.config, "tools.exec.reviewer.model", "tools.media.*.preferredModel", "hooks.mappings.*.model", "hooks.gmail.model",
			"tts.summaryModel", "channels.*.voice.model", "channels.*.accounts.*.voice.model"),
	))
}

func providersOf(refs []string) (providers []string) {
	for _, ref := range refs {
		if provider, _, found := strings.Cut(ref, "/"); found && provider != "" {
			providers = append(providers, fold(provider))
		}
	}
	return unique(providers)
}

// providers are those with a model, a definition or an auth profile.
func (s selection) providers() []string {
	return slices.Concat(textsAt(s.config, "auth.profiles.*.provider"), keys(s.config.Get("models", "providers")), providersOf(s.models()))
}

func (s selection) speechProviders() []string {
	providers := talkProvider(s.config.Get("talk"))
	for _, tts := range append(valuesAt(s.config, "tts", "channels.*.tts", "channels.*.voice.tts", "channels.*.accounts.*.tts",
		"channels.*.accounts.*.voice.tts", "plugins.entries.*.config.tts"), valuesAt(s.agents(), "*.tts")...) {
		for _, provider := range append(textsAt(tts, "provider"), keys(tts.Get("providers"))...) {
			if isSwitchedOn(tts.Get("providers", provider)) {
				providers = append(providers, fold(provider))
			}
		}
	}
	return unique(providers)
}

func talkProvider(talk *jsonedit.Value) []string {
	if configured := keys(talk.Get("providers")); talk.Get("provider") == nil && len(configured) == 1 {
		return configured
	}
	return textsAt(talk, "provider")
}

func (s selection) realtimeProviders() []string {
	return talkProvider(s.config.Get("talk", "realtime"))
}

func (s selection) workerProviders() []string {
	return textsAt(s.config, "cloudWorkers.profiles.*.provider")
}

func (s selection) decisionProviders() []string {
	return providersOf(textsAt(s.agents(), "*.decisionModel"))
}

func (s selection) harnesses() []string {
	return unique(append(textsAt(s.config, "models.providers.*.agentRuntime.id", "models.providers.*.models.*.agentRuntime.id"),
		textsAt(s.agents(), "*.models.*.agentRuntime.id", "*.models.*.pickerRuntimes.*")...))
}

func (s selection) webSearchProviders() []string {
	if !isSwitchedOn(s.config.Get("tools", "web", "search")) {
		return nil
	}
	return textsAt(s.config, "tools.web.search.provider")
}

func (s selection) embeddingProviders() []string {
	searches := slices.DeleteFunc(append(valuesAt(s.config, "memory.search"), valuesAt(s.agents(), "*.memory.search")...),
		func(search *jsonedit.Value) bool { return !isSwitchedOn(search) })
	return textsAt(jsonedit.NewArray(searches...), "*.provider", "*.fallback")
}

// isConfigured reports whether a channel of p has settings, or the environment variables that its package names.
func (s *Snapshot) isConfigured(p *Plugin, channel string) bool {
	settings := s.config.Get("channels", channel)
	if slices.ContainsFunc(keys(settings), func(key string) bool { return key != "enabled" }) {
		return true
	}
	wanted := p.packaged("openclaw", "channel", "configuredState", "env")
	isSet := func(name string) bool { return strings.TrimSpace(s.getenv(name)) != "" }
	anyOf, allOf := texts(wanted.Get("anyOf")), texts(wanted.Get("allOf"))
	return p.Origin == Bundled && len(anyOf)+len(allOf) > 0 && (len(anyOf) == 0 || slices.ContainsFunc(anyOf, isSet)) &&
		!slices.ContainsFunc(allOf, func(name string) bool { return !isSet(name) })
}

func overlaps(a, b []string) bool {
	return slices.ContainsFunc(a, func(id string) bool { return containsFolded(b, id) })
}
