package rules

import (
	"path/filepath"
	"slices"

	"openclaw/internal/controlui"
	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/js/scan"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/release"
	"openclaw/internal/sdk"
	"openclaw/internal/sdk/imports"
	"openclaw/internal/sdk/uses"
	"openclaw/manifest"
)

// A Pass holds the facts about one package folder, and gathers what the rules report on it.
type Pass struct {
	*project.Folder
	// Release is the one that the package is judged for.
	Release release.Release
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
	// Uses are those of the API in the same files. UsesComplete is false if the code was too large to follow.
	Uses         []uses.Use
	UsesComplete bool
	// ImportAdvice is about the imports that OpenClaw tells plugins not to make.
	ImportAdvice []*diag.Diagnostic
	// Installed has the imports of packages that are found here.
	Installed map[*scan.Import]bool
	// Named are the files that the manifest names. Archive is nil without Publish.
	Named   []NamedFile
	Archive *Archive
	// Uncopyable are the files at which the host's copy of the folder fails, and DroppedSkills those that give no skill.
	Uncopyable, DroppedSkills []FileFault
	// BuiltOnInstall are the dependencies that get their native code from an install script.
	BuiltOnInstall []string
	// ControlUI is what the declared source compiles to. If that failed, ControlUIFailure says why.
	ControlUI        *controlui.Build
	ControlUIFailure *diag.Diagnostic
	ControlUIWritten bool

	// raised came from discovery and loading, in these modes. findings are the rules' own.
	raised, findings []*diag.Diagnostic
	modes            map[*diag.Diagnostic][]registry.Mode
	// declarations would mend a finding, if the manifest had them.
	declarations map[*diag.Diagnostic][]declare.Declaration
}

// A FileFault is a path and what is wrong with it, as the rest of a sentence.
type FileFault struct{ File, Fault string }

// A Plugin is one entry of the package, with what came of loading it.
type Plugin struct {
	*discover.Plugin
	// Loads has one item for each mode in which the host would load the plugin, full first, and then the trials with made-up values.
	Loads []*registry.Loaded
	// MissingDependencies is set if the host would refuse the plugin for want of a package.
	MissingDependencies *diag.Diagnostic
	// Undeclared is what the code calls for and the manifest lacks.
	Undeclared []declare.Declaration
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

// NeedsCompiling reports whether source was checked in place of compiled output that the host would need.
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

// Report adds a copy of a finding, and returns it.
func (p *Pass) Report(problem *diag.Diagnostic) *diag.Diagnostic {
	finding := problem.Of(p.ID(), "")
	p.findings = append(p.findings, finding)
	return finding
}

// wasRaised reports whether discovery or loading raised a code on a line or, given no position, anywhere.
func (p *Pass) wasRaised(code string, at ...diag.Position) bool {
	return slices.ContainsFunc(p.raised, func(f *diag.Diagnostic) bool { return f.Code == code && (at == nil || onOneLine(f.Position, at[0])) })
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

// Declared returns the value under some keys of the manifest, or nil.
func (p *Pass) Declared(keys ...string) *jsonedit.Value {
	if p.Manifest == nil {
		return nil
	}
	return p.Manifest.JSON.Root.Get(keys...)
}

// PackagePath names a file from the root, as package.json and npm do.
func (p *Pass) PackagePath(file string) string {
	relative, _ := filepath.Rel(p.Root, pluginpath.Join(p.Root, file))
	return filepath.ToSlash(relative)
}
