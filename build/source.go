package build

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"openclaw/internal/controlui"
	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/files/textfile"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

const (
	defaultEntry = "src/index.ts"
	// checkoutSkew is how far apart the files of one copy or checkout may be dated.
	checkoutSkew = 2 * time.Second
)

// A source is a plugin's folder as it was before any of its code ran.
type source struct {
	*project.Project
	// manifest has a nil Root if the file does not exist yet.
	pkg, manifest *jsonedit.Document
	entry         string
	// recordedEntry is the entry as openclaw.extensions lists it.
	recordedEntry string
	// notBuilt is set if entry is the source of recordedEntry, which has not been compiled.
	notBuilt *diag.Diagnostic
	// controlUI is nil if none is declared, or it cannot be compiled for want of the SDK.
	controlUI *controlui.Build
}

func readSource(options project.Options) (*source, error) {
	root, err := filepath.Abs(options.Root)
	if err != nil {
		return nil, err
	}
	p := &source{manifest: &jsonedit.Document{File: filepath.Join(pluginpath.Real(root), manifest.FileName)}}
	packageFile := filepath.Join(pluginpath.Real(root), manifest.PackageFileName)
	options.Engine.Observe(packageFile)
	options.Engine.Observe(p.manifest.File)
	options.Engine.Confinement = engine.Confinement{HideHome: true, HideSecrets: true}
	if p.Project, err = project.Open(options); err != nil {
		return nil, err
	}
	folder := p.FolderAt(p.Root)
	if folder.Package == nil {
		return nil, cmp.Or(folder.PackageErr, error(diag.Errorf("package-json-not-found", "package.json not found: %s", packageFile).
			WithFix("Run the command in the plugin's folder, or name that folder with --root.")))
	}
	if p.pkg = folder.Package.JSON; folder.Manifest != nil {
		p.manifest = folder.Manifest.JSON
	}
	return p, cmp.Or(p.chooseEntry(p.Entry, folder.Package), folder.ManifestErr)
}

func (p *source) chooseEntry(given string, pkg *manifest.Package) error {
	var declaredAt diag.Position
	// Like the host, a build passes over an ill-formed list, which it is about to repair.
	if extensions, _ := pkg.Extensions(); given == "" && len(extensions) > 0 {
		given, declaredAt = extensions[0], p.pkg.Position(p.pkg.Root.Get("openclaw", "extensions").Items()[0])
	}
	if _, err := os.Stat(filepath.Join(p.Root, defaultEntry)); given == "" && err != nil {
		given = discover.DefaultEntry(p.Root)
	}
	p.entry = pluginpath.Join(p.Root, cmp.Or(given, defaultEntry))
	p.Engine.Observe(p.entry)
	if !pluginpath.Inside(p.Root, p.entry) {
		return diag.Errorf("entry-outside-root", "entry must stay inside plugin root: %s", pluginpath.Real(p.entry)).At(declaredAt)
	}
	relative, _ := filepath.Rel(p.Root, p.entry)
	if p.recordedEntry = filepath.ToSlash(relative); !strings.HasPrefix(relative, ".") {
		p.recordedEntry = "./" + p.recordedEntry
	}
	found := p.fileOf(p.recordedEntry)
	if found == "" {
		return diag.Errorf("entry-not-found", "plugin entry not found: %s", p.recordedEntry).At(declaredAt).
			WithFix("Name the entry in openclaw.extensions, or with --entry. If it is compiled output, compile it first.")
	}
	if found != pluginpath.Real(p.entry) {
		p.notBuilt, p.entry = discover.NotBuilt(p.Root, p.recordedEntry, found), found
	}
	return nil
}

// fileOf returns the real path of an entry or, if it is not built, of its source. It is "" if there is neither.
func (p *source) fileOf(entry string) string {
	file := pluginpath.Join(p.Root, strings.TrimSpace(entry))
	if _, err := os.Stat(file); err != nil {
		return pluginpath.SourceOf(p.Root, file)
	}
	return pluginpath.Real(file)
}

func (p *source) warnings() (warnings []*diag.Diagnostic) {
	if p.notBuilt != nil {
		warnings = append(warnings, p.notBuilt)
	} else if compiled, isCompiled := strings.CutPrefix(p.recordedEntry, "./dist/"); isCompiled {
		source := "src/" + strings.TrimSuffix(compiled, filepath.Ext(compiled)) + ".ts"
		if isNewer(filepath.Join(p.Root, source), p.entry) {
			warnings = append(warnings, diag.Warningf("stale-compiled-entry", "%s is newer than the entry %s, from which the manifest is built", source, p.recordedEntry).
				WithFix("Compile the plugin first."))
		}
	}
	for _, listed := range p.pkg.Root.Get("openclaw", "extensions").Items() {
		if p.fileOf(listed.Text()) == "" {
			warnings = append(warnings, diag.Warningf("entry-not-found", "openclaw.extensions also lists %s, which does not exist", listed.Text()).
				At(p.pkg.Position(listed)).WithFix("Remove it from the list, or compile it."))
		}
	}
	return warnings
}

func isNewer(file, than string) bool {
	info, err := os.Stat(file)
	other, otherErr := os.Stat(than)
	return err == nil && otherErr == nil && info.ModTime().Sub(other.ModTime()) > checkoutSkew
}

// requireUnchanged keeps a build from undoing an edit that was saved while the plugin loaded.
func (p *source) requireUnchanged(next ...File) error {
	for i, document := range []*jsonedit.Document{p.pkg, p.manifest} {
		// Another build of the same code may have got there first.
		if text, _ := textfile.Read(document.File); text != document.Text && text != string(next[i].content) {
			return diag.Errorf("edited-during-build", "%s changed while the plugin was loading, so nothing was written", document.File).
				WithFix("Run the build again.")
		}
	}
	return nil
}

func (p *source) listedEntries() (files []string) {
	for _, extension := range p.pkg.Root.Get("openclaw", "extensions").Strings() {
		files = append(files, cmp.Or(p.fileOf(extension), pluginpath.Join(p.Root, strings.TrimSpace(extension))))
	}
	return files
}

// entries returns the files that share the manifest: those that package.json lists, if the chosen entry is among them.
func (p *source) entries() []string {
	if listed := slices.Compact(p.listedEntries()); slices.Contains(listed, pluginpath.Real(p.entry)) {
		return listed
	}
	return []string{pluginpath.Real(p.entry)}
}
