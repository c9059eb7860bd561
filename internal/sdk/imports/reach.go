package imports

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/js/bundle"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/internal/project/pluginpath"
)

// sidecar finds the modules that a channel entry names for the host to load later.
var sidecar = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bspecifier:\s*["'](\.[^"']+)["']`) })

// ReadFrom reads the plugin's own files that the entries lead to, through lazy imports too.
// What only imports of types lead to is kept apart, since it never runs.
func ReadFrom(root string, entries []string) *Plugin {
	p := newPlugin(root)
	var scanner scan.Scanner
	seen := map[string]bool{}
	read := func(path string) {
		if seen[path] {
			return
		}
		seen[path] = true
		if scan.IsSource(path) && !strings.Contains(strings.TrimPrefix(path, p.Root), "node_modules") && pluginpath.Inside(p.Root, path) {
			p.unreadable(path, p.readFile(&scanner, path))
		}
	}
	follow := func(file *File, imported scan.Import) {
		if target, err := p.resolver.Resolve(imported.Specifier, file.Path, KindOf(file, imported)); err == nil {
			file.Targets[imported.Specifier] = target
			read(target)
		} else {
			p.Unresolved = append(p.Unresolved, Unresolved{file, imported, err})
		}
	}
	p.Entries = entries
	for _, entry := range entries {
		read(entry)
	}
	for i := 0; i < len(p.Files); i++ { //nolint:intrange // Reading adds files.
		for _, imported := range p.Files[i].OwnImports() {
			follow(p.Files[i], imported)
		}
	}
	running, gaps := len(p.Files), len(p.Gaps)
	for i := 0; i < len(p.Files); i++ { //nolint:intrange // Reading adds files.
		file := p.Files[i]
		file.onlyTypes = i >= running
		for _, imported := range file.Imports {
			if file.Targets[imported.Specifier] != "" || imported.Computed || !resolve.IsPath(imported.Specifier) {
				continue
			}
			if target, err := p.resolver.Resolve(imported.Specifier, file.Path, resolve.Import); err == nil {
				read(target)
			}
		}
	}
	p.Files, p.TypeFiles, p.Gaps = slices.Clip(p.Files[:running]), p.Files[running:], p.Gaps[:gaps]
	return p
}

// OwnImports returns what a file asks for at run time from its own package, by an import or through the host.
func (f *File) OwnImports() (own []scan.Import) {
	for _, imported := range f.Imports {
		if !imported.Computed && !IsErased(imported) && (resolve.IsPath(imported.Specifier) || strings.HasPrefix(imported.Specifier, "#")) {
			own = append(own, imported)
		}
	}
	if slices.ContainsFunc(f.Imports, func(i scan.Import) bool { return strings.HasSuffix(i.Specifier, "/channel-entry-contract") }) {
		for _, at := range sidecar().FindAllStringSubmatchIndex(f.Text, -1) {
			own = append(own, scan.Import{Kind: scan.Require, Specifier: f.Text[at[2]:at[3]], Span: scan.Span{Start: at[2], End: at[3]}})
		}
	}
	return own
}

// An Unresolved is an import of one of the plugin's own files that leads to none.
type Unresolved struct {
	Source *File
	Import scan.Import
	Err    error
}

// KindOf says by which of the host's rules an import in a file is resolved.
func KindOf(file *File, imported scan.Import) resolve.Kind {
	switch {
	case imported.Kind == scan.Dynamic:
		return resolve.ESM
	case imported.Kind != scan.Require:
		return resolve.Import
	case resolve.IsTypeScript(file.Path):
		return resolve.Compiled
	}
	return resolve.Require
}

// IsErased reports whether an import takes only what is marked as a type.
func IsErased(imported scan.Import) bool {
	takesValue := imported.Whole || len(imported.Names) == 0 || slices.ContainsFunc(imported.Names, func(n scan.ImportedName) bool { return !n.TypeOnly })
	return imported.TypeOnly || !takesValue
}

// CompilesAway reports whether a part of an import is dropped, as TypeScript does with what is used only as a type, marked or not.
func (f *File) CompilesAway(imported scan.Import, part string) bool {
	if imported.Kind != scan.Static || !scan.IsTypeScript(f.Path) {
		return false
	}
	if f.compiled == nil {
		f.compiled = new(bundle.Compiled(f.Path, f.Text))
	}
	return !strings.Contains(*f.compiled, `"`+part+`"`) && !strings.Contains(*f.compiled, "."+part)
}

// PackageOf returns the package that an import needs at run time, or "".
func PackageOf(imported scan.Import) string {
	specifier := imported.Specifier
	_, isBuiltin := resolve.Builtin(specifier)
	_, isSDK := Subpath(imported)
	if isBuiltin || isSDK || imported.Computed || IsErased(imported) || resolve.IsPath(specifier) || strings.ContainsAny(specifier, "#:") {
		return ""
	}
	name, _ := resolve.SplitSpecifier(specifier)
	return name
}

// IsBuiltin reports whether a name is that of one of Node's own modules.
func IsBuiltin(name string) bool {
	_, isBuiltin := resolve.Builtin(name)
	return isBuiltin
}
