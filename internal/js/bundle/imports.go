package bundle

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/resolve"
)

// Style says how the host compiles a TypeScript file, which depends on what first asks for it.
type Style int

// The styles.
const (
	// Required is for an entry and what it imports: import statements become require calls.
	Required Style = iota
	// Awaited is for what TypeScript loads by import(): its import statements are resolved as import() is.
	Awaited
	// Linking is for what JavaScript imports: it stays an ES module, and Node links it.
	Linking
)

// Style returns how a TypeScript file is compiled.
func (l *Loader) Style(file string) Style {
	return l.styles[file]
}

// Rules returns what an import statement means in a file, and any other kind as it is.
func (l *Loader) Rules(importer string, kind resolve.Kind) resolve.Kind {
	if kind == resolve.Import && (l.styles[importer] != Required || strings.HasPrefix(importer, HostPrefix)) {
		return resolve.ESM
	}
	return kind.In(importer)
}

// Resolve returns the module that importer means by specifier: a real path, a "node:" name, a data URL, or a name
// under HostPrefix or BuiltinSDKPrefix.
func (l *Loader) Resolve(specifier, importer string, kind resolve.Kind) (string, error) {
	kind = l.Rules(importer, kind)
	if inHost, isHost := strings.CutPrefix(importer, HostPrefix); isHost {
		if resolve.IsPath(specifier) {
			return HostPrefix + path.Join(path.Dir(inHost), specifier), nil
		}
		// We carry no packages, and borrow the plugin's.
		importer = filepath.Join(l.options.Root, "package.json")
	}
	if builtin, ok := resolve.Builtin(specifier); ok {
		return builtin, nil
	}
	if strings.HasPrefix(specifier, "node:") {
		return "", diag.Errorf("module-not-found", "No such built-in module: %s", specifier)
	}
	if isDataURL(specifier) && kind == resolve.ESM {
		return specifier, nil
	}
	if subpath, ok := sdkSubpath(specifier); ok {
		return l.resolveSDK(subpath, kind)
	}
	// Only the ES modules of a schema library can wait to be read, so every importer shares those.
	if name, _ := resolve.SplitSpecifier(specifier); kind != resolve.ESM && !l.options.ForNode && slices.Contains(schemaLibraries, name) {
		if file, err := l.resolver.Resolve(specifier, importer, resolve.ESM); err == nil {
			return file, nil
		}
	}
	file, err := l.resolver.Resolve(specifier, importer, kind)
	if _, known := l.styles[file]; !known && resolve.IsTypeScript(file) {
		l.styles[file] = l.styleBelow(importer, kind)
	}
	return file, err
}

func (l *Loader) styleBelow(importer string, kind resolve.Kind) Style {
	switch {
	case kind != resolve.ESM:
		return Required
	case resolve.IsTypeScript(importer) && l.styles[importer] != Linking:
		return Awaited
	}
	return Linking
}

// GivesJSONType reports whether the module imports a specifier with an attribute. The transform drops attributes, so
// this reads the source. For a computed specifier, any mention of the type counts.
func (m *Module) GivesJSONType(specifier string) bool {
	written := regexp.MustCompile(`(?:from|import)[\s(]*["'\x60]` + regexp.QuoteMeta(specifier) + `["'\x60]\s*(with\b|,\s*[^\s)])?`)
	if imports := written.FindAllStringSubmatch(m.source, -1); imports != nil {
		return slices.ContainsFunc(imports, func(match []string) bool { return match[1] != "" })
	}
	return regexp.MustCompile(`type["']?\s*:\s*["'\x60]json`).MatchString(m.source)
}
