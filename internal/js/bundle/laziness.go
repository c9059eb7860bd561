package bundle

import (
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/js/resolve"
)

// Origin says whose code a module is, which decides how much of it can be left unevaluated.
type Origin int

// The origins.
const (
	// Own is the author's code, workspace packages included.
	Own Origin = iota
	// Dependency is a package whose modules may act on each other as they load.
	Dependency
	// PureDependency is a package whose modules only define their exports.
	PureDependency
	// SchemaLibrary is one of schemaLibraries.
	SchemaLibrary
	// SDK is the installed openclaw package.
	SDK
	// Host is our own JavaScript, and what it provides for Node's builtins and the SDK.
	Host
)

// Timing says when an import is followed.
type Timing string

// The timings.
const (
	// Now evaluates the import before the importer's own code, as Node does.
	Now Timing = "now"
	// Linked is Checked for the import and all that it imports in turn. Whatever may not wait among those is evaluated.
	Linked Timing = "linked"
	// Checked makes sure that the import exists and parses, and evaluates it when a name is first read.
	Checked Timing = "checked"
	// OnUse leaves everything until a name is first read.
	OnUse Timing = "on-use"
)

// schemaLibraries are pure and import no other package, so their hundreds of files need no linking.
// Nearly every plugin imports one, and uses a tenth of it.
var schemaLibraries = []string{"typebox", "@sinclair/typebox", "zod"}

// Timings returns when each of a module's imports is followed, and starts on those that are needed at once.
func (l *Loader) Timings(m *Module) []Timing {
	timings := make([]Timing, len(m.Imports))
	for i, imported := range m.Imports {
		timings[i] = l.timing(m, imported)
	}
	return timings
}

func (l *Loader) timing(m *Module, imported Import) Timing {
	if l.options.ForNode && m.Origin != Host {
		return Now
	}
	// The SDK's bare imports come from its bundler ordering chunks, and following them loads thousands of modules.
	if m.Origin == SDK || (m.Origin == SchemaLibrary || m.Origin == Host) && !imported.ForEffect {
		return OnUse
	}
	file, err := l.Resolve(imported.Specifier, m.File, resolve.Import)
	if err != nil {
		return Now
	}
	origin := l.originOf(file)
	if origin == Host && m.Origin != Host {
		return Checked
	}
	if filepath.Ext(file) != ".node" {
		l.Prefetch(file)
	}
	switch {
	case imported.ForEffect || origin == Own || origin == Dependency:
		return Now
	case origin == PureDependency:
		return Linked
	}
	return Checked
}

func (m *Module) defersDeclarations() bool {
	return m.Origin == SDK || m.Origin == PureDependency || m.Origin == SchemaLibrary
}

func (l *Loader) originOf(file string) Origin {
	if isDataURL(file) {
		return Own
	}
	if !filepath.IsAbs(file) {
		return Host
	}
	isOwn := inPackage(file, l.options.Root)
	// Either folder may lie inside the other, as the SDK's own plugins do, and then the inner one counts.
	if l.sdk != nil && inPackage(file, l.sdk.Dir) && (!isOwn || len(l.sdk.Dir) > len(l.options.Root)) {
		return SDK
	}
	dir := packageDir(file)
	if isOwn || dir == "" {
		return Own
	}
	switch pkg, _ := l.resolver.PackageAt(dir); {
	case pkg != nil && slices.Contains(schemaLibraries, pkg.Name):
		return SchemaLibrary
	case pkg != nil && pkg.SideEffectFree:
		return PureDependency
	}
	return Dependency
}

// inPackage reports whether a file is below dir, and not in a package that is installed there.
func inPackage(file, dir string) bool {
	rest, below := strings.CutPrefix(file, strings.TrimSuffix(dir, string(filepath.Separator)))
	return below && strings.HasPrefix(rest, string(filepath.Separator)) && packageDir(rest) == ""
}

// packageDir returns the folder of the installed package that holds a file, or "" outside node_modules.
func packageDir(file string) string {
	const modules = "/node_modules/"
	slashed := filepath.ToSlash(file)
	at := strings.LastIndex(slashed, modules)
	if at < 0 {
		return ""
	}
	name, _ := resolve.SplitSpecifier(slashed[at+len(modules):])
	return file[:at+len(modules)+len(name)]
}

// IsOwn reports whether a file is the author's, and not a dependency's or the SDK's.
func (l *Loader) IsOwn(file string) bool { return l.originOf(file) == Own }
