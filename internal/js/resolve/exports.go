package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

func (p *Package) hasExports() bool {
	return p.exports.Kind() > jsonedit.Null
}

// Export returns the file that a package's "exports" gives for a subpath such as "." or "./x".
func (r *Resolver) Export(pkg *Package, subpath string, kind Kind) (string, error) {
	return r.export(pkg, subpath, rules{kind: kind})
}

func (r *Resolver) export(pkg *Package, subpath string, by rules) (string, error) {
	subpaths := pkg.exports
	if !mapsSubpaths(subpaths) {
		subpaths = jsonedit.NewObject().Set(".", subpaths)
	}
	target := lookUp(subpaths, subpath, by.kind)
	if !strings.HasPrefix(target, "./") {
		return "", NotExported(pkg.Name, pkg.Version, subpath)
	}
	return r.inside(pkg, target, pkg.Name+subpath[1:], by)
}

// NotExported is the error for a subpath that a release of a package does not offer.
func NotExported(name, version, subpath string) error {
	problem := diag.Errorf("subpath-not-exported", "Package subpath '%s' is not defined by \"exports\" in %s", subpath, strings.TrimSpace(name+" "+version))
	return &Refusal{"ERR_PACKAGE_PATH_NOT_EXPORTED", problem}
}

func (r *Resolver) packageImport(specifier, dir string, by rules) (string, error) {
	scope, err := r.Scope(dir)
	if err != nil {
		return "", err
	}
	var target string
	if scope != nil {
		target = lookUp(scope.imports, specifier, by.kind)
	}
	builtin, isBuiltin := Builtin(target)
	switch {
	case target == "":
		problem := diag.Errorf("module-not-found", "Cannot find module '%s'", specifier).WithFix("Define it under \"imports\" in package.json.")
		return "", &Refusal{"ERR_PACKAGE_IMPORT_NOT_DEFINED", problem}
	case IsPath(target):
		return r.inside(scope, target, specifier, by)
	case isBuiltin && by.kind == Require:
		problem := diag.Errorf("module-not-found", "Cannot require '%s', which \"imports\" maps to a builtin module", specifier).WithFix("Import %s by that name.", builtin)
		return "", &Refusal{"ERR_INVALID_URL_SCHEME", problem}
	case isBuiltin:
		return builtin, nil
	}
	return r.bare(target, scope.Dir, by)
}

func (r *Resolver) inside(pkg *Package, target, specifier string, by rules) (string, error) {
	if filepath.IsLocal(target) {
		path := filepath.Join(pkg.Dir, target)
		file := r.exact(path)
		if file == "" && by.completes {
			file = r.completed(path)
		}
		if file != "" {
			return file, nil
		}
	}
	return "", pkg.lacksFile(specifier)
}

func mapsSubpaths(exports *jsonedit.Value) bool {
	for key := range exports.Members() {
		return strings.HasPrefix(key, ".")
	}
	return false
}

// lookUp returns the target for a key in an "exports" or "imports" map, or "".
func lookUp(entries *jsonedit.Value, key string, kind Kind) string {
	entry, star := entries.Get(key), "*"
	if entry == nil {
		entry, star = bestPattern(entries, key)
	}
	condition := "import"
	if kind == Require {
		condition = "require"
	}
	return strings.ReplaceAll(choose(entry, condition).Text(), "*", star)
}

// bestPattern picks the matching pattern with the longest prefix, then the longest in all.
func bestPattern(entries *jsonedit.Value, key string) (entry *jsonedit.Value, star string) {
	bestPrefix, bestLength := -1, 0
	for pattern, candidate := range entries.Members() {
		prefix, suffix, isPattern := strings.Cut(pattern, "*")
		matches := isPattern && len(key) >= len(pattern) && strings.HasPrefix(key, prefix) && strings.HasSuffix(key, suffix)
		if matches && (len(prefix) > bestPrefix || len(prefix) == bestPrefix && len(pattern) > bestLength) {
			bestPrefix, bestLength = len(prefix), len(pattern)
			entry, star = candidate, key[len(prefix):len(key)-len(suffix)]
		}
	}
	return entry, star
}

// nodeConditions hold for both import and require.
var nodeConditions = []string{"node", "node-addons", "module-sync", "default"}

// choose follows conditions in the package's order, down to a string or to the null that blocks a subpath.
func choose(entry *jsonedit.Value, kind string) *jsonedit.Value {
	if entry.Kind() == jsonedit.String || entry.Kind() == jsonedit.Null {
		return entry
	}
	for _, fallback := range entry.Items() {
		if target := choose(fallback, kind); target.Kind() == jsonedit.String {
			return target
		}
	}
	for condition, nested := range entry.Members() {
		if condition == kind || slices.Contains(nodeConditions, condition) {
			if target := choose(nested, kind); target != nil {
				return target
			}
		}
	}
	return nil
}
