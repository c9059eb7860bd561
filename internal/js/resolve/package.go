package resolve

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/files/stamp"
	"openclaw/internal/jsonedit"
)

// A Package is a folder with a package.json.
type Package struct {
	// Dir is a real path.
	Dir, Name, Version string
	// SideEffectFree is the package's own promise that loading a module does nothing but define its exports.
	SideEffectFree bool
	// Type is "module" or "commonjs", if the package says what its .js files are.
	Type             string
	main             string
	exports, imports *jsonedit.Value
	document         *jsonedit.Value
}

// parsed spares each runtime of a command the same package.json files, of which the SDK's is large.
var parsed stamp.Memo[*jsonedit.Document]

type packageResult struct {
	pkg *Package
	err error
}

// PackageAt returns the package in dir, or nil if dir has no package.json.
func (r *Resolver) PackageAt(dir string) (*Package, error) {
	result, known := r.packages[dir]
	if !known {
		result.pkg, result.err = r.readPackage(dir)
		r.packages[dir] = result
	}
	return result.pkg, result.err
}

func (r *Resolver) readPackage(dir string) (*Package, error) {
	file := filepath.Join(dir, "package.json")
	r.Observe(file)
	if !exists(file) {
		return nil, nil
	}
	if resolved := r.realDir(dir); resolved != dir {
		return r.PackageAt(resolved)
	}
	document, err := parsed.Read(file, func() (*jsonedit.Document, error) { return jsonedit.ReadFile(file, jsonedit.JSON) })
	if err != nil {
		return nil, new(*diag.From(err, "unreadable-file"))
	}
	root := document.Root
	return &Package{
		Dir: dir, Name: root.Get("name").Text(), Version: root.Get("version").Text(),
		SideEffectFree: root.Get("sideEffects").IsFalse(), Type: root.Get("type").Text(),
		main: root.Get("main").Text(), exports: root.Get("exports"), imports: root.Get("imports"), document: root,
	}, nil
}

// Scope returns the nearest package at or above dir, or nil. It does not look beyond a node_modules folder.
func (r *Resolver) Scope(dir string) (*Package, error) {
	for dir := range upwards(dir) {
		if filepath.Base(dir) == "node_modules" {
			break
		}
		if pkg, err := r.PackageAt(dir); pkg != nil || err != nil {
			return pkg, err
		}
	}
	return nil, nil
}

// Installed returns the package that code in dir gets by name, or nil.
func (r *Resolver) Installed(name, dir string) (*Package, error) {
	for modules := range moduleFolders(dir) {
		if pkg, err := r.PackageAt(filepath.Join(modules, name)); pkg != nil || err != nil {
			return pkg, err
		}
	}
	return nil, nil
}

// SplitSpecifier separates a package's name from the subpath, which is "." or starts with "./".
func SplitSpecifier(specifier string) (name, subpath string) {
	segments := 1
	if strings.HasPrefix(specifier, "@") {
		segments = 2
	}
	parts := strings.SplitN(specifier, "/", segments+1)
	name = strings.Join(parts[:min(segments, len(parts))], "/")
	return name, "." + specifier[len(name):]
}

func (r *Resolver) bare(specifier, dir string, by rules) (string, error) {
	name, subpath := SplitSpecifier(specifier)
	scope, err := r.Scope(dir)
	if err != nil {
		return "", err
	}
	if scope != nil && scope.Name == name && scope.hasExports() {
		return r.export(scope, subpath, by)
	}
	var installed *Package
	for modules := range moduleFolders(dir) {
		pkg, err := r.PackageAt(filepath.Join(modules, name))
		if file := filepath.Join(modules, name, "package.json"); pkg == nil || r.miscased(file) {
			r.search.miss(file)
			pkg = nil
		}
		switch {
		case err != nil:
			return "", err
		case pkg != nil && pkg.hasExports():
			return r.export(pkg, subpath, by)
		case pkg != nil:
			installed = pkg
		case !exists(modules):
			continue
		}
		if file, err := r.unexported(filepath.Join(modules, specifier), specifier, by); file != "" || err != nil {
			return file, err
		}
	}
	if installed != nil {
		if file := r.completed(filepath.Join(installed.Dir, subpath)); subpath != "." && file != "" {
			return "", diag.Errorf("module-not-found", "Cannot find module '%s'", specifier).
				WithFix("Give the file's whole name, %s: a path inside a package is not completed here.", filepath.Base(file))
		}
		return "", installed.lacksFile(specifier)
	}
	return "", r.missingPackage(specifier, scope, dir)
}

// unexported looks in a package that has no "exports". Its main file is found in one way for every kind of import.
func (r *Resolver) unexported(target, specifier string, by rules) (string, error) {
	if _, subpath := SplitSpecifier(specifier); subpath == "." {
		return r.asNodeRequires(target, by.kind == ESM)
	}
	return r.at(target, specifier, by)
}

func (p *Package) lacksFile(specifier string) error {
	return diag.Errorf("module-not-found", "Cannot find module '%s'", specifier).
		WithFix("%s is installed at %s, but lacks that file. Check the path, or build or reinstall the package.", p.Name, p.Dir)
}

var formerHostNames = []string{"clawdbot", "moltbot"}

// missingPackage words the remedy for the package manager that the project uses.
func (r *Resolver) missingPackage(specifier string, scope *Package, dir string) error {
	name, _ := SplitSpecifier(specifier)
	missing := diag.Errorf("missing-package", "Cannot find module '%s': the package %s is not installed", specifier, name)
	manager, add := packageManager(dir)
	if scope != nil && (scope.document.Get("dependencies", name) != nil || scope.document.Get("devDependencies", name) != nil) {
		return missing.WithFix("package.json lists %s. Install it with `%s install`.", name, manager)
	}
	if strings.HasPrefix(name, "@/") || strings.HasPrefix(name, "~") {
		return missing.WithFix("OpenClaw does not apply the paths of tsconfig.json. Import the file by a relative path.")
	}
	if subpath, isSDK := strings.CutPrefix(specifier, name+"/plugin-sdk"); isSDK && slices.Contains(formerHostNames, name) {
		return missing.WithFix("%s is a former name of OpenClaw. Import from openclaw/plugin-sdk%s.", name, cmp.Or(subpath, "/<subpath>"))
	}
	return missing.WithFix("Install it with `%s %s %s`.", manager, add, name)
}

func packageManager(dir string) (name, add string) {
	for dir := range upwards(dir) {
		for _, m := range [][3]string{
			{"package-lock.json", "npm", "install"}, {"pnpm-lock.yaml", "pnpm", "add"}, {"yarn.lock", "yarn", "add"}, {"bun.lock", "bun", "add"},
		} {
			if exists(filepath.Join(dir, m[0])) {
				return m[1], m[2]
			}
		}
	}
	return "npm", "install"
}

func moduleFolders(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := range upwards(dir) {
			if filepath.Base(dir) != "node_modules" && !yield(filepath.Join(dir, "node_modules")) {
				return
			}
		}
	}
}

func upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
