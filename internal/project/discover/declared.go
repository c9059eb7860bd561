package discover

import (
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// This file gives parts of a manifest as the host keeps them: trimmed, and without what is ill-typed.

// contractKeys are the lists under "contracts", in the host's order.
var contractKeys = [...]string{
	"codeModeExecutors", "embeddedExtensionFactories", "agentToolResultMiddleware", "trustedToolPolicies", "externalAuthProviders",
	"decisionProviders", "embeddingProviders", "speechProviders", "realtimeTranscriptionProviders", "realtimeVoiceProviders",
	"mediaUnderstandingProviders", "transcriptSourceProviders", "documentExtractors", "imageGenerationProviders",
	"videoGenerationProviders", "musicGenerationProviders", "webContentExtractors", "webFetchProviders", "webSearchProviders",
	"workerProviders", "usageProviders", "migrationProviders", "gatewayMethodDispatch", "tools",
}

func declaredContracts(declared *jsonedit.Value) map[string][]string {
	contracts := map[string][]string{}
	for key, list := range declared.Members() {
		if ids := texts(list); len(ids) > 0 && slices.Contains(contractKeys[:], key) {
			contracts[key] = ids
		}
	}
	return contracts
}

func (p *Plugin) contracts() *jsonedit.Value {
	contracts := jsonedit.NewObject()
	for _, key := range contractKeys {
		contracts.Set(key, filled(jsonedit.NewStrings(p.Contracts[key])))
	}
	return filled(contracts)
}

// hints returns one list under "activation".
func (p *Plugin) hints(key string) []string {
	hints := texts(p.declared.Get("activation", key))
	if key == "onCapabilities" {
		return slices.DeleteFunc(hints, func(hint string) bool { return !slices.Contains(Capabilities(), hint) })
	}
	return hints
}

func (p *Plugin) compatCodes() (codes []string) {
	for _, hint := range [][2]string{
		{"onAgentHarnesses", "agent-harness"}, {"onCapabilities", "capability"}, {"onChannels", "channel"}, {"onCommands", "command"},
		{"onConfigPaths", "config-path"}, {"onProviders", "provider"}, {"onRoutes", "route"},
	} {
		if len(p.hints(hint[0])) > 0 {
			codes = append(codes, "activation-"+hint[1]+"-hint")
		}
	}
	return codes
}

func (p *Plugin) kind() *jsonedit.Value {
	if len(p.Kinds) == 1 {
		return jsonedit.NewString(p.Kinds[0])
	}
	return filled(jsonedit.NewStrings(p.Kinds))
}

func (p *Plugin) cliBackends() []string {
	return append(texts(p.declared.Get("cliBackends")), texts(p.declared.Get("setup", "cliBackends"))...)
}

func (p *Plugin) commandAliases() *jsonedit.Value {
	var aliases []*jsonedit.Value
	for _, item := range p.declared.Get("commandAliases").Items() {
		alias := jsonedit.NewObject().Set("name", optional(text(item)+text(item.Get("name"))))
		if alias.Len() == 0 {
			continue
		}
		if kind := item.Get("kind"); kind.Text() == "runtime-slash" {
			alias.Set("kind", kind)
		}
		aliases = append(aliases, alias.Set("cliCommand", optional(text(item.Get("cliCommand")))))
	}
	return filled(jsonedit.NewArray(aliases...))
}

// objects keeps the members of a map that are objects, under trimmed names.
func objects(declared *jsonedit.Value, keep func(*jsonedit.Value) bool) *jsonedit.Value {
	result := jsonedit.NewObject()
	for name, value := range declared.Members() {
		if name = strings.TrimSpace(name); name != "" && keep(value) {
			result.Set(name, value)
		}
	}
	return filled(result)
}

// channelConfigs are the manifest's, over those that the host knows for an official package.
func (p *Plugin) channelConfigs() *jsonedit.Value {
	configs := p.catalogChannels.CopyObject()
	for id, own := range objects(p.declared.Get("channelConfigs"), func(channel *jsonedit.Value) bool { return isObject(channel.Get("schema")) }).Members() {
		merged := configs.Get(id).CopyObject()
		for key, value := range own.Members() {
			merged.Set(key, value)
		}
		configs.Set(id, merged)
	}
	return configs
}

// MCPServers returns the servers that the manifest declares, by name, or nil.
func (p *Plugin) MCPServers() *jsonedit.Value {
	return objects(p.declared.Get("mcpServers"), isObject)
}

func (p *Plugin) uiHints() *jsonedit.Value {
	hints := jsonedit.NewObject()
	for path, hint := range p.declared.Get("uiHints").Members() {
		switch {
		case hint.Get("presentation").Text() == "phone-number":
			hints.Set(path, hint)
		case isObject(hint):
			hints.Set(path, with(hint, nil, "presentation"))
		}
	}
	return filled(hints)
}

func (p *Plugin) nativeSessionCatalog() *jsonedit.Value {
	catalog := p.declared.Get("setup", "nativeSessionCatalog")
	if text(catalog.Get("label")) == "" {
		return nil
	}
	return jsonedit.NewObject().Set("label", optional(text(catalog.Get("label")))).
		Set("legacyDefaultEnabled", flag(catalog.Get("legacyDefaultEnabled").IsTrue())).
		Set("nodeCommands", filled(jsonedit.NewStrings(texts(catalog.Get("nodeCommands"))))).
		Set("description", optional(text(catalog.Get("description"))))
}

func (p *Plugin) dashboard() *jsonedit.Value {
	dashboard := jsonedit.NewObject()
	for _, list := range []string{"dataBindings", "actionVerbs"} {
		var items []*jsonedit.Value
		for _, declared := range p.declared.Get("dashboard", list).Items() {
			item := jsonedit.NewObject()
			for _, key := range []string{"id", "method", "description"} {
				item.Set(key, optional(text(declared.Get(key))))
			}
			if list == "actionVerbs" {
				item.Set("paramShape", declared.Get("paramShape"))
			}
			items = append(items, item)
		}
		dashboard.Set(list, filled(jsonedit.NewArray(items...)))
	}
	return filled(dashboard)
}

func (p *Plugin) controlUI() *jsonedit.Value {
	var styles []string
	for _, style := range p.declared.Get("controlUi", "styles").Strings() {
		styles = append(styles, strings.TrimPrefix(style, "./"))
	}
	return filled(jsonedit.NewObject().Set("entry", optional(strings.TrimPrefix(p.declared.Get("controlUi", "entry").Text(), "./"))).
		Set("styles", filled(jsonedit.NewStrings(unique(styles)))))
}
