package discover

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

// scanPackage reads one plugin folder. isPlugin is false if nothing in the folder claims to be one.
func (at place) scanPackage(dir string) (f found, isPlugin bool) {
	p := &Plugin{Root: pluginpath.Real(dir), Origin: at.origin, Release: at.release, place: at}
	p.readManifest()
	unreadable := p.readPackage()
	p.packageID = cmp.Or(text(p.declared.Get("id")), text(p.packaged("openclaw", "plugin", "id")),
		text(p.packaged("openclaw", "channel", "id")), idInPackageName(text(p.packaged("name"))), filepath.Base(dir))
	if unreadable != nil {
		f.report(p.packageID, filepath.Join(dir, manifest.PackageFileName), unreadable)
	}
	if problem := p.checkPluginAPI(); problem != nil {
		f.report(p.packageID, filepath.Join(dir, manifest.PackageFileName), problem)
		return f, true
	}
	var extensions []string
	if p.Package != nil {
		var err error
		if extensions, err = p.Package.Extensions(); err != nil {
			f.report(p.packageID, dir, diag.From(err, "invalid-extensions").WithFix(`List the entry files, as in "extensions": ["./src/index.ts"].`))
			return f, true
		}
	}
	entries := entryResolver{p, func(problem *diag.Diagnostic) { f.report(p.packageID, dir, problem) }}
	p.SetupSource = entries.setup()
	if at.entry != "" {
		if file := entries.resolve("plugin entry", jsonedit.NewString(at.entry), nil); file != "" {
			f.addEntry(p, p.packageID, file)
		}
		return f, true
	}
	if len(extensions) > 0 {
		f.addExtensions(p, dir, entries.extensions(), len(extensions) > 1)
		return f, true
	}
	if f.addBundle(p) {
		return f, true
	}
	if index := DefaultEntry(p.Root); index != "" {
		f.addEntry(p, text(p.declared.Get("id")), index)
		return f, true
	}
	return f, false
}

// DefaultEntry returns the file that the host loads from a folder whose package.json lists none, or "".
func DefaultEntry(root string) string {
	for _, name := range []string{"index.ts", "index.js", "index.mjs", "index.cjs"} {
		if exists(root, name) {
			return filepath.Join(root, name)
		}
	}
	return ""
}

func idInPackageName(name string) string {
	if name == "" {
		return ""
	}
	name = path.Base(name)
	if id, found := strings.CutSuffix(name, "-provider"); found {
		return id
	}
	return strings.TrimSuffix(name, "-plugin")
}

func (p *Plugin) readManifest() {
	p.declaredIn = filepath.Join(p.Root, manifest.FileName)
	if problem := p.checkFile(p.declaredIn); problem != "" {
		p.refusal = diag.Errorf("unsafe-manifest", "unsafe plugin manifest path: %s (validation)", p.declaredIn).WithFix("%s", problem)
		return
	}
	m, err := p.place.files.Manifest(p.Root)
	switch {
	case err != nil:
		p.refusal = unparsedManifest(err)
	case m == nil:
		p.refusal = diag.Errorf("manifest-not-found", "plugin manifest not found: %s", p.declaredIn).
			WithFix("Run `openclaw plugins build` in the plugin's folder to write it.")
	default:
		if p.refuse(m.Check()); p.refusal == nil {
			p.Manifest, p.declared = m, m.JSON.Root
		}
	}
}

func unparsedManifest(err error) *diag.Diagnostic {
	problem := diag.From(err, "invalid-manifest")
	if problem.Detail != "" {
		problem.Message = "failed to parse plugin manifest: " + problem.Detail
	}
	return problem
}

func (p *Plugin) refuse(err error) {
	if err != nil {
		p.refusal = diag.From(err, "invalid-manifest")
	}
}

// readPackage returns a warning for a file that the host passes over in silence.
func (p *Plugin) readPackage() *diag.Diagnostic {
	file := filepath.Join(p.Root, manifest.PackageFileName)
	if problem := p.checkFile(file); problem != "" {
		return diag.Warningf("unsafe-package-json", "%s is ignored, because it is a link", file).WithFix("%s", problem)
	}
	var err error
	if p.Package, err = p.place.files.Package(p.Root); err != nil {
		problem := diag.From(err, "unreadable-file")
		problem.Severity = diag.Warning
		return problem.WithFix("Repair the file. Until then the host acts as if the plugin had no package.json.")
	}
	return nil
}

func (f *found) addExtensions(p *Plugin, dir string, sources []string, several bool) {
	for _, source := range sources {
		if !several {
			f.addEntry(p, p.packageID, source)
			continue
		}
		id := p.packageID + "/" + stem(source)
		namesakes := slices.DeleteFunc(slices.Clone(sources), func(other string) bool { return stem(other) != stem(source) })
		if len(namesakes) == 1 {
			f.addEntry(p, id, source)
			continue
		}
		for i, namesake := range namesakes {
			namesakes[i], _ = filepath.Rel(p.Root, namesake)
		}
		f.report(id, dir, diag.Errorf("entry-name-collision", `plugin package entries collide on derived id "%s" (%s); rename the entry files to unique basenames`,
			id, strings.Join(namesakes, ", ")).At(p.inPackage(p.packaged("openclaw", "extensions"))))
	}
}

// addEntry adds a copy of what the entries of a package share, completed for one of them.
func (f *found) addEntry(shared *Plugin, id, source string) {
	p := *shared
	p.ID, p.Source = cmp.Or(id, p.packageID), realPathIn(p.Root, source)
	if path, problem := p.checkLocation(source); problem != nil {
		f.report(p.ID, path, problem)
		return
	}
	p.Name, p.Description, p.Version = text(p.declared.Get("name")), text(p.declared.Get("description")), text(p.declared.Get("version"))
	if p.bundle == nil {
		p.Name = cmp.Or(p.Name, text(p.packaged("name")))
		p.Description = cmp.Or(p.Description, text(p.packaged("description")))
		p.Version = cmp.Or(p.Version, text(p.packaged("version")))
	}
	p.Name = cmp.Or(p.Name, p.ID)
	p.Kinds = declaredKinds(p.declared.Get("kind"))
	p.Channels, p.Providers = texts(p.declared.Get("channels")), texts(p.declared.Get("providers"))
	p.Contracts = declaredContracts(p.declared.Get("contracts"))
	p.ConfigSchema = p.declared.Get("configSchema")
	p.Trusted = p.Origin == Bundled
	f.plugins = append(f.plugins, &p)
}

func declaredKinds(kind *jsonedit.Value) []string {
	return slices.DeleteFunc(unique(append(kind.Strings(), kind.Text())), func(name string) bool { return slotOfKind(name) == "" })
}
