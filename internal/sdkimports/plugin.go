// Package sdkimports holds a plugin's imports against an SDK and against the rules for imports. It runs no code.
package sdkimports

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsscan"
	"openclaw/internal/pluginpath"
	"openclaw/internal/sdk"
	"openclaw/internal/textfile"
	"openclaw/manifest"
)

// A Plugin is the imports of every source file in a folder.
type Plugin struct {
	// Root is a real path.
	Root  string
	Files []*File
	// Gaps are the files and imports that could not be read.
	Gaps []*diag.Diagnostic
}

// A File is a source file with its imports.
type File struct {
	Path, Text string
	Imports    []jsscan.Import
}

// Read reads the source files in a folder, built ones too, apart from node_modules and hidden folders.
func Read(dir string) (*Plugin, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, diag.Errorf("plugin-not-found", "there is no folder at %s", dir).WithFix("Name the plugin's folder.")
	}
	p := &Plugin{Root: pluginpath.Real(dir)}
	var scanner jsscan.Scanner
	_ = filepath.WalkDir(p.Root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && path != p.Root && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return filepath.SkipDir
		case !entry.IsDir() && jsscan.IsSource(path) && !strings.HasPrefix(entry.Name(), "."):
			err = p.readFile(&scanner, path)
		}
		if err != nil {
			problem := diag.From(err, "source-unreadable")
			problem.File = path
			p.Gaps = append(p.Gaps, problem)
		}
		return nil
	})
	if len(p.Files)+len(p.Gaps) == 0 {
		return nil, diag.Errorf("plugin-not-found", "%s has no JavaScript or TypeScript files", dir).WithFix("Name the plugin's folder.")
	}
	return p, nil
}

func (p *Plugin) readFile(scanner *jsscan.Scanner, path string) (err error) {
	file := &File{Path: path}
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
		gap := diag.Warningf("import-computed", "this import is computed, so it was not checked against the SDK").At(file.at(imported.Span))
		if imported.Specifier == "" {
			gap.Severity = diag.Info
		}
		p.Gaps = append(p.Gaps, gap)
	}
	return nil
}

func mayBeSDK(start string) bool {
	name := strings.TrimPrefix(start, "@")
	return strings.HasPrefix("openclaw/plugin-sdk", name) || strings.HasPrefix(name, "openclaw/plugin-sdk")
}

// Subpath returns the SDK subpath that an import names. The host also answers to the scoped spelling.
func Subpath(imported jsscan.Import) (subpath string, isSDK bool) {
	rest, isSDK := strings.CutPrefix(strings.TrimPrefix(imported.Specifier, "@"), "openclaw/plugin-sdk")
	switch {
	case !isSDK || imported.Computed:
		return "", false
	case rest == "":
		return sdk.Index, true
	}
	return strings.CutPrefix(rest, "/")
}

// Uses reports whether the plugin imports a name from a subpath or, for an empty name, the subpath at all.
// A module that is re-exported whole uses all its names.
func (p *Plugin) Uses() func(subpath, name string) bool {
	used := map[[2]string]bool{}
	for _, file := range p.Files {
		for _, imported := range file.Imports {
			subpath, isSDK := Subpath(imported)
			if !isSDK {
				continue
			}
			used[[2]string{subpath, ""}] = true
			for _, name := range imported.Names {
				used[[2]string{subpath, name.Name}] = true
			}
			if imported.Whole && imported.Kind == jsscan.ReExport {
				used[[2]string{subpath, jsscan.Everything}] = true
			}
		}
	}
	return func(subpath, name string) bool {
		return used[[2]string{subpath, name}] || used[[2]string{subpath, jsscan.Everything}]
	}
}

// Count returns how many imports name the SDK.
func (p *Plugin) Count() (count int) {
	for _, file := range p.Files {
		for _, imported := range file.Imports {
			if _, isSDK := Subpath(imported); isSDK {
				count++
			}
		}
	}
	return count
}

func (f *File) at(span jsscan.Span) diag.Position {
	return diag.AtOffset(f.Path, f.Text, span.Start)
}

func isPluginRoot(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifest.FileName))
	return err == nil
}
