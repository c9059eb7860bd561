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
	"openclaw/internal/files/textfile"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

const (
	defaultEntry = "src/index.ts"
	// checkoutSkew is how far apart the files of one copy or checkout may be dated.
	checkoutSkew = 2 * time.Second
)

// A project is a plugin's folder as it was before any of its code ran.
type project struct {
	root string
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

func readProject(options Options, observe func(path string)) (*project, error) {
	root, err := filepath.Abs(options.Root)
	if err != nil {
		return nil, err
	}
	p := &project{root: root, manifest: &jsonedit.Document{File: filepath.Join(root, manifest.FileName)}}
	packageFile := filepath.Join(root, manifest.PackageFileName)
	observe(packageFile)
	observe(p.manifest.File)
	pkg, err := manifest.ReadPackage(root)
	if err != nil {
		return nil, err
	}
	if pkg == nil {
		return nil, diag.Errorf("package-json-not-found", "package.json not found: %s", packageFile).
			WithFix("Run the command in the plugin's folder, or name that folder with --root.")
	}
	p.pkg = pkg.JSON
	if err := p.chooseEntry(options.Entry, pkg, observe); err != nil {
		return nil, err
	}
	current, err := manifest.Read(root)
	if current != nil {
		p.manifest = current.JSON
	}
	return p, err
}

func (p *project) chooseEntry(given string, pkg *manifest.Package, observe func(path string)) error {
	var declaredAt diag.Position
	// Like the host, a build passes over an ill-formed list, which it is about to repair.
	if extensions, _ := pkg.Extensions(); given == "" && len(extensions) > 0 {
		given, declaredAt = extensions[0], p.pkg.Position(p.pkg.Root.Get("openclaw", "extensions").Items()[0])
	}
	if _, err := os.Stat(filepath.Join(p.root, defaultEntry)); given == "" && err != nil {
		given = discover.DefaultEntry(p.root)
	}
	p.entry = pluginpath.Join(p.root, cmp.Or(given, defaultEntry))
	observe(p.entry)
	if !pluginpath.Inside(p.root, p.entry) {
		return diag.Errorf("entry-outside-root", "entry must stay inside plugin root: %s", pluginpath.Real(p.entry)).At(declaredAt)
	}
	relative, err := filepath.Rel(p.root, p.entry)
	if err != nil || !filepath.IsLocal(relative) {
		relative, _ = filepath.Rel(pluginpath.Real(p.root), p.entry)
	}
	if p.recordedEntry = filepath.ToSlash(relative); !strings.HasPrefix(relative, ".") {
		p.recordedEntry = "./" + p.recordedEntry
	}
	found := p.fileOf(p.recordedEntry)
	if found == "" {
		return diag.Errorf("entry-not-found", "plugin entry not found: %s", p.recordedEntry).At(declaredAt).
			WithFix("Name the entry in openclaw.extensions, or with --entry. If it is compiled output, compile it first.")
	}
	if found != pluginpath.Real(p.entry) {
		p.notBuilt, p.entry = discover.NotBuilt(p.root, p.recordedEntry, found), found
	}
	return nil
}

// fileOf returns the real path of an entry or, if it is not built, of its source. It is "" if there is neither.
func (p *project) fileOf(entry string) string {
	file := pluginpath.Join(p.root, strings.TrimSpace(entry))
	if _, err := os.Stat(file); err != nil {
		return pluginpath.SourceOf(p.root, file)
	}
	return pluginpath.Real(file)
}

func (p *project) warnings() (warnings []*diag.Diagnostic) {
	if p.notBuilt != nil {
		warnings = append(warnings, p.notBuilt)
	} else if compiled, isCompiled := strings.CutPrefix(p.recordedEntry, "./dist/"); isCompiled {
		source := "src/" + strings.TrimSuffix(compiled, filepath.Ext(compiled)) + ".ts"
		if isNewer(filepath.Join(p.root, source), p.entry) {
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
func (p *project) requireUnchanged(next ...File) error {
	for i, document := range []*jsonedit.Document{p.pkg, p.manifest} {
		// Another build of the same code may have got there first.
		if text, _ := textfile.Read(document.File); text != document.Text && text != string(next[i].content) {
			return diag.Errorf("edited-during-build", "%s changed while the plugin was loading, so nothing was written", document.File).
				WithFix("Run the build again.")
		}
	}
	return nil
}

func (p *project) listedEntries() (files []string) {
	for _, extension := range p.pkg.Root.Get("openclaw", "extensions").Strings() {
		files = append(files, cmp.Or(p.fileOf(extension), pluginpath.Join(p.root, strings.TrimSpace(extension))))
	}
	return files
}

// entries returns the files that share the manifest: those that package.json lists, if the chosen entry is among them.
func (p *project) entries() []string {
	if listed := slices.Compact(p.listedEntries()); slices.Contains(listed, pluginpath.Real(p.entry)) {
		return listed
	}
	return []string{pluginpath.Real(p.entry)}
}
