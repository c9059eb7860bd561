// Package discover finds plugins and decides which are enabled, from their files and the host's config alone.
// It never runs a plugin's code.
package discover

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
	"openclaw/manifest"
)

// Origin says where the host found a plugin.
type Origin string

// The origins. A plugin named by path has origin Config, as one listed in plugins.load.paths has.
const (
	Config    Origin = "config"
	Workspace Origin = "workspace"
	Bundled   Origin = "bundled"
	Global    Origin = "global"
)

// A Plugin is one entry of one package, with all that is known before it loads.
type Plugin struct {
	ID, Name, Description, Version string
	Origin                         Origin
	// Release is the one whose rules apply.
	Release release.Release
	// Trusted opens the runtime services that the host keeps for bundled and official installs.
	Trusted bool
	// Root, Source and SetupSource are real paths. SetupSource is empty without a setup entry.
	Root, Source, SetupSource string
	// BundleFormat is set for a compatible bundle, which is metadata and never runs.
	BundleFormat string
	// Manifest and Package are nil where the plugin has no such file.
	Manifest *manifest.Manifest
	Package  *manifest.Package

	Kinds, Channels, Providers []string
	// Contracts are the lists under the manifest's "contracts", trimmed.
	Contracts    map[string][]string
	ConfigSchema *jsonedit.Value

	Activation Activation
	// Settings is plugins.entries.<id> of the host's config, or nil.
	Settings *jsonedit.Value
	// Diagnostics are what discovery found out about this id, without validating config or looking for dependencies.
	Diagnostics []*diag.Diagnostic

	snapshot *Snapshot
	// beforeSlot is Activation as it stood before the memory slot was applied.
	beforeSlot Activation
	// declared is the manifest's object, or what stands for it in a bundle or a loose file.
	declared *jsonedit.Value
	// declaredIn is the file that declared comes from.
	declaredIn string
	bundle     *bundle
	// official is set if the host lists the package, under this id, among those that it offers to install.
	official bool
	// catalogChannels are the channel configs that the host knows for an official package.
	catalogChannels *jsonedit.Value
	// refusal is why the manifest cannot be used.
	refusal *diag.Diagnostic
	// packageID is the id that the package goes by in diagnostics, before its manifest is accepted.
	packageID string
	place     place
}

// Activation says whether a plugin is enabled, and why.
type Activation struct {
	Enabled bool
	// Explicit is set when the operator chose the plugin, which some registrations require.
	Explicit       bool
	Source, Reason string
}

// HasKind reports whether the manifest gives the plugin a kind, "memory" or "context-engine".
func (p *Plugin) HasKind(kind string) bool {
	return slices.Contains(p.Kinds, kind)
}

// packaged follows keys from the root of the plugin's package.json.
func (p *Plugin) packaged(keys ...string) *jsonedit.Value {
	if p.Package == nil {
		return nil
	}
	return p.Package.JSON.Root.Get(keys...)
}

// inPackage returns the position of a value in the plugin's package.json.
func (p *Plugin) inPackage(value *jsonedit.Value) diag.Position {
	if p.Package == nil {
		return diag.Position{}
	}
	return p.Package.JSON.Position(value)
}

// inManifest returns the position of a key in the plugin's manifest.
func (p *Plugin) inManifest(keys ...string) diag.Position {
	if p.Manifest == nil {
		return diag.Position{File: p.declaredIn}
	}
	return p.Manifest.JSON.Position(p.declared.Get(keys...))
}
