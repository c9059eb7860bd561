package discover

import (
	"os"
	"path/filepath"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/hostconfig"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/release"
	"openclaw/manifest"
)

// PathOptions say how a path is looked at.
type PathOptions struct {
	// Getenv defaults to os.Getenv.
	Getenv func(string) string
	// Config is given to every plugin at the path.
	Config *jsonedit.Value
	// Bundled treats the plugins as shipped with the host, and so trusted.
	Bundled bool
	// SDK is the openclaw package whose list of official plugins counts. The default is the one that the plugin would import.
	SDK string
	// Release is the one whose rules apply.
	Release release.Release
	// AnyRange admits a plugin whatever releases it declares.
	AnyRange bool
	// AsPublished chooses entries as the host does, compiled ones first.
	AsPublished bool
	// Entry, relative to the plugin's folder, takes the place of the entries that its package.json lists.
	Entry string
	// Files, if set, keeps the manifests and package.json files that are read.
	Files *manifest.Reader
}

func (o PathOptions) environment() func(string) string {
	if o.Getenv == nil {
		return os.Getenv
	}
	return o.Getenv
}

func (o PathOptions) place() place {
	at := newPlace(Config, o.environment(), o.Release, o.Release.Version())
	at.listed, at.alone, at.preferSource, at.entry, at.files = true, true, !o.AsPublished, o.Entry, o.Files
	at.anyRange = o.AnyRange
	if o.Bundled {
		at.origin = Bundled
	}
	return at
}

// FromPath reads a plugin folder, a folder of plugins or an entry file, and no host config. It acts as if the operator
// had listed the path, allowed and enabled its plugins, and given them the slots of their kinds.
// If the path gives no plugin, the error is a *diag.Diagnostic with the cause.
func FromPath(path string, options PathOptions) (*Snapshot, error) {
	return FromPaths([]string{path}, options)
}

// FromPaths is FromPath for several paths, each of which must give a plugin.
func FromPaths(paths []string, options PathOptions) (*Snapshot, error) {
	var admitted found
	var listed []string
	for _, path := range paths {
		path, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		here, err := options.admitPath(path)
		if err != nil {
			return nil, err
		}
		listed, admitted.findings = append(listed, path), append(admitted.findings, here.findings...)
		for _, p := range here.plugins {
			admitted.compete(p)
		}
	}
	getenv := options.environment()
	locations := hostconfig.Locate(getenv)
	admitted.applyCatalog(locations.Resolve(options.SDK))
	config := configFor(listed, admitted.plugins, options.Config)
	return newSnapshot(inputs{getenv: getenv, locations: locations, workspace: locations.Workspace, config: config, admitted: admitted, byPath: true}), nil
}

func (o PathOptions) admitPath(path string) (admitted found, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return admitted, diag.Errorf("plugin-path-not-found", "cannot open plugin path %s: %s", path, cause(err))
	}
	if info.IsDir() {
		// The host would go on to take each loose file for an entry, which hides the mistake.
		if _, err := o.Files.Package(path); err != nil {
			return admitted, diag.From(err, "malformed-json")
		}
	}
	admitted = o.place().scanPath(path)
	if admitted.admit(false); len(admitted.plugins) == 0 {
		return admitted, whyNoPlugin(path, admitted.findings)
	}
	return admitted, nil
}

func configFor(paths []string, plugins []*Plugin, pluginConfig *jsonedit.Value) *jsonedit.Value {
	var ids []string
	entries, slots := jsonedit.NewObject(), jsonedit.NewObject()
	for _, p := range plugins {
		ids = append(ids, p.ID)
		entries.Set(p.ID, jsonedit.NewObject().Set("enabled", flag(true)).Set("config", pluginConfig))
		for _, kind := range p.Kinds {
			if slots.Get(slotOfKind(kind)) == nil {
				slots.Set(slotOfKind(kind), jsonedit.NewString(p.ID))
			}
		}
	}
	settings := with(nil, jsonedit.NewStrings(paths), "load", "paths").
		Set("allow", jsonedit.NewStrings(ids)).Set("entries", entries).Set("slots", filled(slots))
	return with(nil, settings, "plugins")
}

// whyNoPlugin picks the finding that explains most, and makes it an error.
func whyNoPlugin(path string, findings []*diag.Diagnostic) *diag.Diagnostic {
	// These warnings accompany a plugin that loads, so they explain nothing.
	findings = slices.DeleteFunc(findings, func(f *diag.Diagnostic) bool {
		return f.Code == "entry-not-built" || f.Severity == diag.Warning && (f.Code == "runtime-entry-not-found" || f.Code == "runtime-setup-entry-alone")
	})
	// The host takes a package that names no entry for a folder of plugins, and then finds no manifest in src.
	misread := len(findings) == 0 || findings[0].Code == "manifest-not-found" && findings[0].Source != filepath.Join(pluginpath.Real(path), manifest.FileName)
	if misread && anyExists(path, manifest.FileName+" "+manifest.PackageFileName) {
		return diag.Errorf("extensions-missing", "package.json must include openclaw.extensions").
			At(diag.Position{File: filepath.Join(path, manifest.PackageFileName)}).
			WithFix("Run `openclaw plugins build`, or add %s.", `"openclaw": {"extensions": ["./src/index.ts"]}`)
	}
	if len(findings) == 0 {
		return diag.Errorf("no-plugin-found", "no plugin found in %s", path).
			WithFix("A plugin's folder has %s, and a package.json that lists its entry under openclaw.extensions.", manifest.FileName)
	}
	problem := *findings[0]
	problem.Severity = diag.Error
	return &problem
}
