package graph

import (
	"iter"
	"os"
	"path/filepath"
	"strings"

	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/internal/jsonedit"
)

// A resolver finds files by TypeScript's "bundler" rules for a TypeScript importer, and by Node's for any other.
type resolver struct {
	Project
	packages memo[string, *jsonedit.Value]
	realDirs memo[string, string]
	files    memo[string, string]
}

// A language is what an importer looks for.
type language struct {
	conditions, mainFields, extensions []string
	// twins are the files that stand for one with a JavaScript extension.
	twins map[string][]string
}

func languageOf(importer string) *language {
	if !scan.IsTypeScript(importer) {
		return &language{[]string{"node", "import", "default"}, []string{"main"}, []string{".js", ".mjs"}, nil}
	}
	plain := []string{".ts", ".tsx", ".d.ts"}
	return &language{
		[]string{"types", "import", "default"}, []string{"types", "typings", "main"}, plain,
		map[string][]string{".js": plain, ".jsx": plain, ".mjs": {".mts", ".d.mts"}, ".cjs": {".cts", ".d.cts"}},
	}
}

// resolve returns the real path of the file that importer means, or "".
func (r *resolver) resolve(specifier, importer string) string {
	dir, lang := filepath.Dir(importer), languageOf(importer)
	if resolve.IsPath(specifier) {
		target := join(dir, specifier)
		if last := specifier[strings.LastIndexByte(specifier, '/')+1:]; last == "" || last == "." || last == ".." {
			return r.folder(target, lang)
		}
		return r.fileOrFolder(target, lang)
	}
	if file := r.aliased(specifier, lang); file != "" {
		return file
	}
	name, subpath := resolve.SplitSpecifier(specifier)
	scopeDir, scope := r.scope(dir)
	if strings.HasPrefix(specifier, "#") {
		return r.firstFile(scopeDir, resolve.Targets(scope.Get("imports"), specifier, lang.conditions...), lang)
	}
	if scope.Get("name").Text() == name && scope.Get("exports") != nil {
		return r.inPackage(scopeDir, subpath, lang)
	}
	return r.installed(name, subpath, dir, lang)
}

func (r *resolver) aliased(specifier string, lang *language) string {
	for _, target := range resolve.Targets(r.paths, specifier) {
		if file := r.fileOrFolder(join(r.pathsBase(), target), lang); file != "" {
			return file
		}
	}
	if r.baseURL == "" {
		return ""
	}
	return r.fileOrFolder(join(r.baseURL, specifier), lang)
}

func (r *resolver) installed(name, subpath, from string, lang *language) string {
	names := []string{name}
	if lang.twins != nil {
		names = append(names, "@types/"+strings.Replace(strings.TrimPrefix(name, "@"), "/", "__", 1))
	}
	for dir := range r.upwards(from) {
		for _, name := range names {
			if file := r.inPackage(filepath.Join(dir, "node_modules", name), subpath, lang); file != "" {
				return file
			}
		}
	}
	// A checkout in which nothing is installed has no links to its workspace packages.
	if dir, ok := r.workspaces[name]; ok {
		return r.inPackage(dir, subpath, lang)
	}
	return ""
}

func (r *resolver) inPackage(dir, subpath string, lang *language) string {
	if exports := r.packageAt(dir).Get("exports"); exports.Kind() > jsonedit.Null {
		return r.firstFile(dir, resolve.ExportTargets(exports, subpath, lang.conditions...), lang)
	}
	return r.fileOrFolder(filepath.Join(dir, subpath), lang)
}

func (r *resolver) firstFile(dir string, targets []string, lang *language) string {
	for _, target := range targets {
		if file := r.file(filepath.Join(dir, target), lang); file != "" {
			return file
		}
	}
	return ""
}

func (r *resolver) fileOrFolder(target string, lang *language) string {
	if file := r.file(target, lang); file != "" {
		return file
	}
	return r.folder(target, lang)
}

func (r *resolver) folder(dir string, lang *language) string {
	var targets []string
	for _, field := range lang.mainFields {
		if main := r.packageAt(dir).Get(field).Text(); main != "" {
			targets = append(targets, main, main+"/index")
		}
	}
	return r.firstFile(dir, append(targets, "index"), lang)
}

func (r *resolver) file(target string, lang *language) string {
	extension := filepath.Ext(target)
	stem, endings := target, lang.extensions
	if twins, ok := lang.twins[extension]; ok {
		stem, endings = strings.TrimSuffix(target, extension), twins
	} else if scan.IsSource(target) {
		endings = []string{""}
	}
	for _, ending := range endings {
		if file := r.existing(stem + ending); file != "" {
			return file
		}
	}
	return ""
}

// existing returns the real path of a file, which is a module's identity, or "".
func (r *resolver) existing(path string) string {
	return r.files.get(path, func() string {
		info, err := os.Lstat(path)
		switch {
		case err != nil || info.IsDir() || !r.holds(path):
			return ""
		case info.Mode()&os.ModeSymlink != 0:
			target, _ := filepath.EvalSymlinks(path)
			return target
		}
		dir := filepath.Dir(path)
		return filepath.Join(r.realDirs.get(dir, func() string { return realOrSame(dir) }), filepath.Base(path))
	})
}

func (r *resolver) realPath(path string) string {
	if file := r.existing(path); file != "" {
		return file
	}
	return path
}

func realOrSame(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// packageAt returns nil for a package.json that cannot be read. What then fails to resolve is reported.
func (r *resolver) packageAt(dir string) *jsonedit.Value {
	return r.packages.get(dir, func() *jsonedit.Value {
		document, err := jsonedit.ReadFile(filepath.Join(dir, "package.json"), jsonedit.JSON)
		if err != nil {
			return nil
		}
		return document.Root
	})
}

func (r *resolver) scope(from string) (string, *jsonedit.Value) {
	for dir := range r.upwards(from) {
		if found := r.packageAt(dir); found != nil {
			return dir, found
		}
	}
	return "", nil
}

func (p *Project) upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for p.holds(dir) && yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}

func join(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
