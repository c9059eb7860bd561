// Package resolve finds the file behind an import, as the host does. The host asks Node first. When Node finds
// nothing it completes a relative path for any file, and a path inside a package for TypeScript that it compiled to CommonJS.
package resolve

import (
	"cmp"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
)

// Kind says how a module is asked for, which selects the rules and a package's conditional exports.
type Kind string

// The kinds.
const (
	// Import is an import statement: Compiled in TypeScript, and ESM in JavaScript.
	Import  Kind = "import"
	Require Kind = "require"
	// Compiled is the require that the host gives to TypeScript. Where Node's fails, it tries more.
	Compiled Kind = "compiled"
	// ESM follows the rules for ES modules in any file, as import() does.
	ESM Kind = "esm"
)

// In returns what an import statement means in a file, and any other kind as it is.
func (k Kind) In(importer string) Kind {
	switch {
	case k != Import:
		return k
	case IsTypeScript(importer):
		return Compiled
	}
	return ESM
}

// rules are one way to look for a file.
type rules struct {
	// kind is Require or ESM.
	kind Kind
	// completes is set when a path inside a package may lack its extension, or name its TypeScript twin.
	completes bool
}

// A Refusal is a failure for which Node has a code of its own.
type Refusal struct {
	NodeCode string
	Problem  *diag.Diagnostic
}

func (r *Refusal) Error() string { return r.Problem.Error() }

func (r *Refusal) Unwrap() error { return r.Problem }

// A Resolver remembers what it saw on disk, so it serves one run. It is not safe for concurrent use.
type Resolver struct {
	// Observe is told every path whose presence or content decided a result.
	Observe  func(path string)
	packages map[string]packageResult
	realDirs map[string]string
	listings map[string][]string
	search   search
}

// New returns a resolver that reports its look-ups to observe.
func New(observe func(path string)) *Resolver {
	return &Resolver{Observe: observe, packages: map[string]packageResult{}, realDirs: map[string]string{}, listings: map[string][]string{}}
}

var (
	typeScriptExtensions = []string{".ts", ".tsx", ".mts", ".cts"}
	nodeExtensions       = []string{".js", ".json", ".node"}
	hostExtensions       = slices.Concat([]string{".js", ".mjs", ".cjs"}, typeScriptExtensions, []string{".json"})
	// sourceTwins lets TypeScript name its neighbours by what they compile to.
	sourceTwins = map[string][]string{".js": {".ts", ".tsx"}, ".jsx": {".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"}}
)

// IsTypeScript reports whether a file is TypeScript source, by its name.
func IsTypeScript(file string) bool {
	return slices.Contains(typeScriptExtensions, filepath.Ext(file))
}

// IsPath reports whether a specifier names a file rather than a package.
func IsPath(specifier string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(specifier), "/")
	return first == "." || first == ".." || filepath.IsAbs(specifier)
}

// Resolve returns the real path of the file that importer means by specifier. An "imports" map may also give a "node:" name.
func (r *Resolver) Resolve(specifier, importer string, kind Kind) (string, error) {
	defer func() { r.search = search{} }()
	// An absolute path elsewhere was worked out on this machine, and says nothing about another.
	if dir := filepath.Dir(importer); !filepath.IsAbs(specifier) || holds(dir, filepath.Clean(specifier)) {
		r.search.from = dir
	}
	file, err := r.find(specifier, importer, kind)
	if err != nil && r.search.from != "" {
		err = cmp.Or(r.wrongCase(specifier), err)
	}
	return file, err
}

func (r *Resolver) find(specifier, importer string, kind Kind) (string, error) {
	dir, first := filepath.Dir(importer), Require
	if kind = kind.In(importer); kind == ESM {
		first = ESM
	}
	if IsPath(specifier) {
		return r.path(specifier, dir, first)
	}
	file, err := r.named(specifier, dir, rules{kind: first})
	if err == nil || kind != Compiled {
		return file, err
	}
	for _, kind := range []Kind{ESM, Require} {
		if file, err := r.named(specifier, dir, rules{kind: kind, completes: true}); err == nil && filepath.IsAbs(file) {
			return file, nil
		}
	}
	return "", err
}

func (r *Resolver) named(specifier, dir string, by rules) (string, error) {
	if strings.HasPrefix(specifier, "#") {
		return r.packageImport(specifier, dir, by)
	}
	return r.bare(specifier, dir, by)
}

// path reads a specifier as it is written, and then as a URL, which may have escapes and a query.
func (r *Resolver) path(specifier, dir string, kind Kind) (string, error) {
	spellings := []string{specifier}
	if parsed, err := url.Parse(specifier); err == nil && parsed.Scheme == "" && parsed.Path != specifier {
		spellings = append(spellings, parsed.Path)
	}
	var target string
	for _, spelling := range spellings {
		if target = spelling; !filepath.IsAbs(target) {
			target = filepath.Join(dir, spelling)
		}
		if file, err := r.at(target, spelling, rules{kind: kind, completes: true}); file != "" || err != nil {
			return file, err
		}
	}
	return "", diag.Errorf("module-not-found", "Cannot find module '%s'", specifier).WithFix("Check the path: nothing is at %s.", target)
}

// at returns the file that a specifier means by the path target, or "".
func (r *Resolver) at(target, specifier string, by rules) (file string, err error) {
	switch {
	case by.kind == Require:
		file, err = r.asNodeRequires(target, namesFolder(specifier))
	case !namesFolder(specifier):
		file = r.exact(target)
	}
	if file != "" || err != nil {
		return file, err
	}
	if by.kind == ESM && isFolder(target) {
		return "", r.refuseFolder(target, specifier)
	}
	if !by.completes {
		return "", nil
	}
	if !namesFolder(specifier) {
		file = r.completed(target)
	}
	if file == "" {
		file = r.withExtension(filepath.Join(target, "index"), hostExtensions)
	}
	return file, nil
}

func (r *Resolver) refuseFolder(folder, specifier string) error {
	problem := diag.Errorf("module-not-found", "Directory import '%s' is not supported resolving ES modules", specifier)
	if index := r.withExtension(filepath.Join(folder, "index"), hostExtensions); index != "" {
		problem = problem.WithFix("Name the file: %s/%s.", strings.TrimSuffix(specifier, "/"), filepath.Base(index))
	}
	return &Refusal{"ERR_UNSUPPORTED_DIR_IMPORT", problem}
}

func namesFolder(specifier string) bool {
	last := specifier[strings.LastIndexByte(specifier, '/')+1:]
	return last == "" || last == "." || last == ".."
}

// asNodeRequires tries a file, a file with one of Node's extensions, and a folder's main file or index.
func (r *Resolver) asNodeRequires(target string, folderOnly bool) (string, error) {
	if !folderOnly {
		if file := r.nodeFile(target); file != "" {
			return file, nil
		}
	}
	pkg, err := r.PackageAt(target)
	if err != nil {
		return "", err
	}
	candidates := []string{"index"}
	if pkg != nil && pkg.main != "" {
		candidates = []string{pkg.main, filepath.Join(pkg.main, "index"), "index"}
	}
	for _, candidate := range candidates {
		if file := r.nodeFile(filepath.Join(target, candidate)); file != "" {
			return file, nil
		}
	}
	return "", nil
}

func (r *Resolver) nodeFile(target string) string {
	if file := r.exact(target); file != "" {
		return file
	}
	return r.withExtension(target, nodeExtensions)
}

// completed tries a path's TypeScript twin, and the path with each extension that the host knows.
func (r *Resolver) completed(target string) string {
	extension := filepath.Ext(target)
	if file := r.withExtension(strings.TrimSuffix(target, extension), sourceTwins[extension]); file != "" {
		return file
	}
	return r.withExtension(target, hostExtensions)
}

func (r *Resolver) withExtension(target string, extensions []string) string {
	for _, extension := range extensions {
		if file := r.exact(target + extension); file != "" {
			return file
		}
	}
	return ""
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// exact returns the real path of a file, which is a module's identity under pnpm and workspaces.
func (r *Resolver) exact(path string) string {
	r.Observe(path)
	info, err := os.Lstat(path)
	switch {
	case err != nil || r.miscased(path):
		r.search.miss(path)
		return ""
	case info.IsDir():
		return ""
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := filepath.EvalSymlinks(path)
		if err != nil || isFolder(target) {
			return ""
		}
		r.Observe(target)
		return target
	}
	return filepath.Join(r.realDir(filepath.Dir(path)), filepath.Base(path))
}

func (r *Resolver) realDir(dir string) string {
	resolved, known := r.realDirs[dir]
	if !known {
		var err error
		if resolved, err = filepath.EvalSymlinks(dir); err != nil {
			resolved = dir
		}
		r.realDirs[dir] = resolved
	}
	return resolved
}
