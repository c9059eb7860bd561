// Package discover finds plugins and decides which are enabled, from their files and the host's config alone.
// It never runs a plugin's code.
package discover

import (
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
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
	Settings    *jsonedit.Value
	Diagnostics []*diag.Diagnostic
}

// Activation says whether a plugin is enabled, and why.
type Activation struct {
	Enabled bool
	// Explicit is set when the operator chose the plugin, which some registrations require.
	Explicit       bool
	Source, Reason string
}
