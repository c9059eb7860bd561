// Package imports holds a plugin's imports against an SDK and against the rules for imports. It runs no code.
package imports

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/sdk"
	"openclaw/manifest"
)

// A Plugin is the imports of every source file in a folder.
type Plugin struct {
	// Root is a real path.
	Root  string
	Files []*File
	// TypeFiles are those that only imports of types lead to. They are filled by ReadFrom alone.
	TypeFiles []*File
	// Gaps are the files and imports that could not be read.
	Gaps []*diag.Diagnostic
	// Entries and Unresolved are filled by ReadFrom alone.
	Entries    []string
	Unresolved []Unresolved

	resolver *resolve.Resolver
}

// A File is a source file with its imports.
type File struct {
	Path, Text string
	Imports    []scan.Import
	// Targets gives the file for each specifier of the plugin's own. It is filled by ReadFrom alone.
	Targets map[string]string

	compiled  *string
	onlyTypes bool
}

func newPlugin(root string) *Plugin {
	return &Plugin{Root: pluginpath.Real(root), resolver: resolve.New(func(string) {})}
}

// Read reads the source files in a folder, built ones too. It leaves out node_modules, and the hidden files and
// folders at the top, which belong to tools, unless an entry leads there. Those further down ship, as dist/.setup does.
func Read(dir string) (*Plugin, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, diag.Errorf("plugin-not-found", "there is no folder at %s", dir).WithFix("Name the plugin's folder.")
	}
	p := newPlugin(dir)
	var scanner scan.Scanner
	_ = filepath.WalkDir(p.Root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			p.unreadable(path, err)
		case entry.IsDir() && path != p.Root && (entry.Name() == "node_modules" || p.isHidden(path)):
			return filepath.SkipDir
		case !entry.IsDir() && scan.IsSource(path) && !p.isHidden(path):
			p.unreadable(path, p.readFile(&scanner, path))
		}
		return nil
	})
	p.readHidden(&scanner)
	if len(p.Files)+len(p.Gaps) == 0 {
		return nil, diag.Errorf("plugin-not-found", "%s has no JavaScript or TypeScript files", dir).WithFix("Name the plugin's folder.")
	}
	return p, nil
}

// ReadFiles reads these files alone, as those of the plugin in root. It passes over any that is no source file.
func ReadFiles(root string, paths []string) *Plugin {
	p := newPlugin(root)
	var scanner scan.Scanner
	for _, path := range paths {
		if scan.IsSource(path) {
			p.unreadable(path, p.readFile(&scanner, pluginpath.Real(path)))
		}
	}
	return p
}

func (p *Plugin) isHidden(path string) bool {
	return strings.HasPrefix(path, p.Root+string(filepath.Separator)+".")
}

// readHidden reads the hidden files that package.json names as entries or that other files import.
func (p *Plugin) readHidden(scanner *scan.Scanner) {
	seen := map[string]bool{}
	read := func(specifier, importer string) {
		if !p.isHidden(filepath.Join(filepath.Dir(importer), specifier)) {
			return
		}
		if path, err := p.resolver.Resolve("./"+specifier, importer, resolve.Import); err == nil && scan.IsSource(path) && !seen[path] {
			seen[path] = true
			p.unreadable(path, p.readFile(scanner, path))
		}
	}
	// Rules reports a package.json that cannot be read.
	setups, entries, _ := p.entries(nil)
	for _, entry := range slices.Concat(setups, entries) {
		read(entry, filepath.Join(p.Root, manifest.PackageFileName))
	}
	for i := 0; i < len(p.Files); i++ { //nolint:intrange // Reading adds files.
		for _, imported := range p.Files[i].Imports {
			if resolve.IsPath(imported.Specifier) {
				read(imported.Specifier, p.Files[i].Path)
			}
		}
	}
}

// entries returns the paths, as written, that may be the setup entry and the full entry.
func (p *Plugin) entries(files *manifest.Reader) (setups, full []string, err error) {
	setups, full = []string{"setup-entry"}, []string{"index"}
	pkg, err := files.Package(p.Root)
	if pkg == nil {
		return setups, full, err
	}
	declared := pkg.JSON.Root.Get("openclaw")
	if named := slices.Concat(declared.Get("extensions").Strings(), declared.Get("runtimeExtensions").Strings()); len(named) > 0 {
		full = named
	}
	return append(setups, declared.Get("setupEntry").Text(), declared.Get("runtimeSetupEntry").Text()), full, nil
}

func (p *Plugin) unreadable(path string, err error) {
	if err != nil {
		problem := diag.From(err, "source-unreadable")
		problem.File = path
		p.Gaps = append(p.Gaps, problem)
	}
}

func (p *Plugin) readFile(scanner *scan.Scanner, path string) (err error) {
	file := &File{Path: path, Targets: map[string]string{}}
	if file.Text, err = textfile.Read(path); err != nil {
		return err
	}
	if file.Imports, err = scanner.Imports(path, file.Text); err != nil {
		return err
	}
	p.Files = append(p.Files, file)
	for _, imported := range file.Imports {
		if !imported.Computed || !mayBeSDK(imported.Specifier) {
			continue
		}
		gap := diag.Warningf("import-computed", "this import is computed, so it was not checked against the SDK").At(file.Position(imported.Span))
		if imported.Specifier == "" {
			gap.Severity = diag.Info
		}
		p.Gaps = append(p.Gaps, gap)
	}
	return nil
}

func mayBeSDK(start string) bool {
	name, root := strings.TrimPrefix(start, "@"), sdk.Specifier(sdk.Index)
	return strings.HasPrefix(root, name) || strings.HasPrefix(name, root)
}

// Position returns where a span of the file starts.
func (f *File) Position(span scan.Span) diag.Position {
	return diag.AtOffset(f.Path, f.Text, span.Start)
}

func isPluginRoot(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifest.FileName))
	return err == nil
}
