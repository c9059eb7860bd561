package discover

import (
	"slices"
	"strings"
)

// An OwnerKind is a kind of id that manifests claim.
type OwnerKind int

// The kinds. The id of a ContractOwner is a key of "contracts", such as "tools".
const (
	ChannelOwner OwnerKind = iota
	ChannelConfigOwner
	ProviderOwner
	CLIBackendOwner
	SetupProviderOwner
	CommandAliasOwner
	ModelCatalogOwner
	ContractOwner
)

// Owners returns the plugins whose manifests claim an id, in load order, whether or not they are enabled. Case is free.
func (s *Snapshot) Owners(kind OwnerKind, id string) []*Plugin {
	return s.where(func(p *Plugin) bool { return containsFolded(p.claims(kind), id) })
}

func (p *Plugin) claims(kind OwnerKind) []string {
	switch kind {
	case ChannelOwner:
		return p.Channels
	case ChannelConfigOwner:
		return keys(p.channelConfigs())
	case ProviderOwner:
		providers := slices.Clone(p.Providers)
		for alias, provider := range p.declared.Get("providerAuthAliases").Members() {
			if containsFolded(p.Providers, provider.Text()) {
				providers = append(providers, alias)
			}
		}
		return providers
	case CLIBackendOwner:
		return p.cliBackends()
	case SetupProviderOwner:
		return column(p.declared.Get("setup", "providers"), "id")
	case CommandAliasOwner:
		return column(p.commandAliases(), "name")
	case ModelCatalogOwner:
		return p.catalogProviders()
	}
	return keys(p.contracts())
}

// catalogProviders are those of the model catalog that the plugin owns, and their aliases.
func (p *Plugin) catalogProviders() []string {
	owned, catalog := slices.Concat(p.Providers, texts(p.declared.Get("cliBackends"))), p.declared.Get("modelCatalog")
	providers := slices.DeleteFunc(keys(catalog.Get("providers")), func(id string) bool { return !containsFolded(owned, id) })
	for alias, target := range catalog.Get("aliases").Members() {
		if containsFolded(owned, target.Get("provider").Text()) {
			providers = append(providers, alias)
		}
	}
	return providers
}

// NormalizeID returns the id of the plugin that a name stands for: its id in any case, a former id, or a provider,
// channel or CLI backend of its own. Any other name is only trimmed.
func (s *Snapshot) NormalizeID(name string) string {
	if p := first(s.plugins, func(p *Plugin) bool { return fold(p.ID) == fold(name) }); p != nil {
		return p.ID
	}
	owners := s.where(func(p *Plugin) bool {
		return containsFolded(slices.Concat(p.claims(ProviderOwner), p.Channels, p.claims(SetupProviderOwner), p.cliBackends(),
			p.catalogProviders(), texts(p.declared.Get("legacyPluginIds"))), name)
	})
	if len(owners) == 0 {
		return strings.TrimSpace(name)
	}
	return slices.MinFunc(owners, inNameOrder()).ID
}

func (s *Snapshot) where(wanted func(*Plugin) bool) (plugins []*Plugin) {
	for _, p := range s.plugins {
		if wanted(p) {
			plugins = append(plugins, p)
		}
	}
	return plugins
}

func (s *Snapshot) collect(list func(*Plugin) []string) (all []string) {
	for _, p := range s.plugins {
		all = append(all, list(p)...)
	}
	return all
}
