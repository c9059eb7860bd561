package discover

import (
	"cmp"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// A Listing is a plugin as the host's `plugins list` gives it.
type Listing struct {
	Plugin *Plugin
	// Record says whether the written config enables the plugin. Unlike Plugin.Activation, it knows nothing of the
	// memory slot or of plugins that enable themselves.
	Record *jsonedit.Value
}

// List returns every plugin's listing, and the findings with those about dependencies added. It validates no config.
func (s *Snapshot) List() ([]Listing, []*diag.Diagnostic) {
	var listings []Listing
	findings := s.Findings()
	for _, p := range s.plugins {
		record := p.listRecord()
		listings = append(listings, Listing{p, record})
		missing := p.checkDependencies(record)
		if missing == nil {
			continue
		}
		if at := slices.IndexFunc(findings, func(f *diag.Diagnostic) bool { return f.PluginID == p.ID && f.Severity == diag.Error }); at >= 0 {
			findings[at] = extend(findings[at], missing)
		} else {
			findings = append(findings, missing.Of(p.ID, p.Source))
		}
	}
	return listings, findings
}

func (p *Plugin) listRecord() *jsonedit.Value {
	enabled := activate(p, p.snapshot.written, p.snapshot.written, nil).Enabled
	record := jsonedit.NewObject().Set("id", optional(p.ID)).Set("name", optional(p.Name)).
		Set("version", optional(cmp.Or(text(p.packaged("version")), p.Version))).Set("description", optional(p.Description))
	p.setFormat(record)
	p.setLocation(record.Set("kind", p.kind()))
	p.setTrust(record)
	p.setDeclaredIDs(record.Set("enabled", jsonedit.NewBool(enabled)).Set("compat", jsonedit.NewStrings(p.compatCodes())), enabled)
	none := jsonedit.NewArray()
	record.Set("toolNames", jsonedit.NewStrings(unique(p.Contracts["tools"]))).Set("cliBackendIds", jsonedit.NewStrings(p.cliBackends())).
		Set("cliCommands", none).Set("services", none).Set("gatewayDiscoveryServiceIds", none).
		Set("commands", jsonedit.NewStrings(p.claims(CommandAliasOwner)))
	p.setCounts(record)
	return record.Set("contracts", p.contracts())
}
