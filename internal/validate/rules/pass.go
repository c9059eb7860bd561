package rules

import (
	"path/filepath"
	"slices"

	"openclaw/internal/controlui"
	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
	"openclaw/internal/sdk"
	"openclaw/internal/sdk/imports"
	"openclaw/manifest"
)

// A Pass holds the facts about one package folder, and gathers what the rules report on it.
type Pass struct {
	*project.Folder
	// Entry is the file that was named in place of those in package.json, or "".
	Entry string
	// Publish asks about the package as npm would ship it. Bundled treats it as shipped with the host.
	Publish, Bundled bool
	// Snapshot is nil if the host would admit no plugin at all.
	Snapshot *discover.Snapshot
	// Plugins has one item for each entry that the host would admit, and so may be empty.
	Plugins []*Plugin
	// Imports are those of the files that the entries lead to, and SDK is that of the target release.
	Imports *imports.Plugin
	SDK     *sdk.Surface
	// ControlUI is what the declared source compiles to. If that failed, ControlUIFailure says why.
	ControlUI        *controlui.Build
	ControlUIFailure *diag.Diagnostic

	findings []*Finding
	compiled map[string]string
}

// A Plugin is one entry of the package, with what came of loading it.
type Plugin struct {
	*discover.Plugin
	// Loads has one item for each mode in which the host would load the plugin, full first, and then the trials with made-up values.
	Loads []*registry.Loaded
	// MissingDependencies is set if the host would refuse the plugin for want of a package.
	MissingDependencies *diag.Diagnostic

	// missing is derived once, for the rules that compare the code with the manifest.
	missing *[]declare.Declaration
}

// In returns the load in one mode, or nil if the host does not use that mode for the plugin.
func (p *Plugin) In(mode registry.Mode) *registry.Loaded {
	if at := slices.IndexFunc(p.Loads, func(l *registry.Loaded) bool { return l.Mode == mode }); at >= 0 {
		return p.Loads[at]
	}
	return nil
}

// fullLoads returns the load in full mode, and the trials that loaded.
func (p *Plugin) fullLoads() []*registry.Loaded {
	return slices.DeleteFunc(slices.Clone(p.Loads), func(l *registry.Loaded) bool {
		return l.Mode != registry.Full || l.IsTrial && l.Status != registry.StatusLoaded
	})
}

// NeedsCompiling reports whether source was checked in place of compiled output that the host would look for in vain.
func (p *Pass) NeedsCompiling() bool {
	return slices.ContainsFunc(p.Faults, func(d *diag.Diagnostic) bool {
		return d.Code == "entry-not-built" || d.Code == "runtime-entry-not-found"
	})
}

func (p *Pass) loads() (all []*registry.Loaded) {
	for _, plugin := range p.Plugins {
		all = append(all, plugin.Loads...)
	}
	return all
}

// ID returns the id in the manifest, or else that of the first plugin, or "".
func (p *Pass) ID() string {
	if p.Manifest != nil {
		return p.Manifest.ID()
	}
	if len(p.Plugins) > 0 {
		return p.Plugins[0].ID
	}
	return ""
}

// Report adds a finding. If it has been reported already, the earlier one is returned.
func (p *Pass) Report(problem *diag.Diagnostic) *Finding {
	for _, f := range p.findings {
		if f.Code == problem.Code && f.Message == problem.Message && f.Where() == problem.Where() {
			return f
		}
	}
	finding := &Finding{Diagnostic: problem, PluginID: p.ID()}
	p.findings = append(p.findings, finding)
	return finding
}

// Reported returns the findings with some codes so far, for a rule to amend. Those of discovery and loading come before any rule.
func (p *Pass) Reported(codes ...string) []*Finding {
	return slices.DeleteFunc(slices.Clone(p.findings), func(f *Finding) bool { return !slices.Contains(codes, f.Code) })
}

// Withdraw takes back findings that a rule has said better.
func (p *Pass) Withdraw(findings ...*Finding) {
	p.findings = slices.DeleteFunc(p.findings, func(f *Finding) bool { return slices.Contains(findings, f) })
}

// InManifest returns the position of the value under some keys, or of the file alone.
func (p *Pass) InManifest(keys ...string) diag.Position {
	if p.Manifest == nil {
		return diag.Position{File: filepath.Join(p.Root, manifest.FileName)}
	}
	return p.Manifest.JSON.Position(p.Manifest.JSON.Root.Get(keys...))
}

// InPackage returns the position of the value under some keys of package.json, or of the file alone.
func (p *Pass) InPackage(keys ...string) diag.Position {
	if p.Package == nil {
		return diag.Position{File: filepath.Join(p.Root, manifest.PackageFileName)}
	}
	return p.Package.JSON.Position(p.Packaged(keys...))
}

// Packaged returns the value under some keys of package.json, or nil.
func (p *Pass) Packaged(keys ...string) *jsonedit.Value {
	if p.Package == nil {
		return nil
	}
	return p.Package.JSON.Root.Get(keys...)
}
