// Package resolve finds the file behind an import, by Node's rules and the host's leniency towards TypeScript.
package resolve

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
)

// Kind says how a module is asked for, which selects among a package's conditional exports.
type Kind string

// The two kinds.
const (
	Import  Kind = "import"
	Require Kind = "require"
)

// A Resolver remembers what it saw on disk, so it serves one run. It is not safe for concurrent use.
type Resolver struct {
	// Observe is told every path whose presence or content decided a result.
	Observe  func(path string)
	packages map[string]packageResult
	realDirs map[string]string
}

// New returns a resolver that reports its look-ups to observe.
func New(observe func(path string)) *Resolver {
	return &Resolver{Observe: observe, packages: map[string]packageResult{}, realDirs: map[string]string{}}
}

var (
	typeScriptExtensions = []string{".ts", ".tsx", ".mts", ".cts"}
	javaScriptExtensions = []string{".js", ".mjs", ".cjs", ".json", ".node"}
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

// Resolve returns the real path of the file that importer means by specifier.
func (r *Resolver) Resolve(specifier, importer string, kind Kind) (string, error) {
	dir := filepath.Dir(importer)
	switch {
	case IsPath(specifier):
		target := specifier
		if !filepath.IsAbs(target) {
			target = filepath.Join(dir, specifier)
		}
		if file, err := r.fileOrFolder(target, namesFolder(specifier), IsTypeScript(importer)); file != "" || err != nil {
			return file, err
		}
		return "", diag.Errorf("module-not-found", "Cannot find module '%s'", specifier).
			WithFix("Check the path: nothing is at %s.", target)
	case strings.HasPrefix(specifier, "#"):
		return r.packageImport(specifier, dir, kind)
	}
	return r.bare(specifier, dir, kind)
}

func namesFolder(specifier string) bool {
	last := specifier[strings.LastIndexByte(specifier, '/')+1:]
	return last == "" || last == "." || last == ".."
}

func (r *Resolver) fileOrFolder(target string, folderOnly, sourceFirst bool) (string, error) {
	if !folderOnly {
		if file := r.file(target, sourceFirst); file != "" {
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
		if file := r.file(filepath.Join(target, candidate), sourceFirst); file != "" {
			return file, nil
		}
	}
	return "", nil
}

// file tries a path as it is, as its TypeScript twin, and with each extension.
func (r *Resolver) file(target string, sourceFirst bool) string {
	if file := r.exactOrTwin(target); file != "" {
		return file
	}
	first, second := javaScriptExtensions, typeScriptExtensions
	if sourceFirst {
		first, second = second, first
	}
	for _, extension := range slices.Concat(first, second) {
		if file := r.exact(target + extension); file != "" {
			return file
		}
	}
	return ""
}

func (r *Resolver) exactOrTwin(target string) string {
	if file := r.exact(target); file != "" {
		return file
	}
	extension := filepath.Ext(target)
	for _, twin := range sourceTwins[extension] {
		if file := r.exact(strings.TrimSuffix(target, extension) + twin); file != "" {
			return file
		}
	}
	return ""
}

// exact returns the real path of a file, which is a module's identity under pnpm and workspaces.
func (r *Resolver) exact(path string) string {
	r.Observe(path)
	info, err := os.Lstat(path)
	switch {
	case err != nil || info.IsDir():
		return ""
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return ""
		}
		return r.exact(target)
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
