package pack

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/bundle"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/sdk/imports"
	"openclaw/manifest"
)

// A reach is what the entries lead to by written-out imports. Packages are known by their real folders.
type reach struct {
	inputs []bundle.Input
	// files and needs give each package's imported files, and the packages that those import.
	files map[string][]string
	needs map[string][]need
	// computes is set if the plugin's own code has an import that is not written out.
	computes bool
}

// A need is the package in dir, which code in the folder from asks for by a name.
type need struct{ name, dir, from string }

// A module is a file, and the folder of the package that it came with.
type module struct{ file, root string }

type follower struct {
	*packer
	reach
	resolver *resolve.Resolver
	owners   owners
	// tried are the paths that the resolver has looked at for the current import.
	tried []string
}

// followImports goes on past what stops a bundler. The host will resolve the same imports among the same files.
func (p *packer) followImports() *reach {
	f := &follower{packer: p, reach: reach{files: map[string][]string{}, needs: map[string][]need{}}, owners: owners{}}
	f.resolver = resolve.New(func(path string) { f.tried = append(f.tried, path) })
	var queue []module
	for _, name := range slices.Sorted(maps.Keys(p.entries)) {
		queue = append(queue, module{p.entries[name], p.Root})
	}
	for seen := map[module]bool{}; len(queue) > 0; queue = queue[1:] {
		m := queue[0]
		if seen[m] {
			continue
		}
		seen[m], f.reach.files[m.root] = true, append(f.reach.files[m.root], m.file)
		for _, file := range imports.ReadFiles(m.root, []string{m.file}).Files {
			for _, imported := range f.runtimeImports(file, m.root == p.Root) {
				queue = append(queue, f.follow(m, file, imported)...)
			}
		}
	}
	return &f.reach
}

func (f *follower) runtimeImports(file *imports.File, isOwn bool) []scan.Import {
	all := file.OwnImports()
	for _, imported := range file.Imports {
		f.computes = f.computes || isOwn && imported.Computed
		if name := imports.PackageOf(imported); name != "" && !isHost(name) {
			all = append(all, imported)
		}
	}
	return slices.DeleteFunc(all, func(imported scan.Import) bool { return file.CompilesAway(imported, imported.Specifier) })
}

// follow returns the modules that one import leads to.
func (f *follower) follow(importer module, file *imports.File, imported scan.Import) []module {
	f.tried = f.tried[:0]
	target, err := f.resolver.Resolve(imported.Specifier, importer.file, imports.KindOf(file, imported))
	if err != nil && imported.Guarded && importer.root == f.Root {
		f.report(leftOutImport(imported.Specifier, file.Position(imported.Span)))
	}
	if err != nil || !filepath.IsAbs(target) {
		return nil
	}
	f.inputs = append(f.inputs, bundle.Input{File: target, Importer: file.Path, Specifier: imported.Specifier})
	if within := placed("", importer.root, target); filepath.IsLocal(within) && !strings.HasPrefix(within, "node_modules/") && imports.PackageOf(imported) == "" {
		// An archive holds no links, so a file behind one is also packed at the path that the import names.
		at := slices.IndexFunc(f.tried, func(path string) bool { return filepath.Base(path) != manifest.PackageFileName && isFile(path) })
		if at >= 0 && f.tried[at] != target && pluginpath.Inside(importer.root, f.tried[at]) {
			return []module{{target, importer.root}, {f.tried[at], importer.root}}
		}
		return []module{{target, importer.root}}
	}
	owner := f.owners.of(target)
	needed := need{owner.name, owner.dir, filepath.Dir(importer.file)}
	if name := imports.PackageOf(imported); name != "" {
		if pkg, _ := f.resolver.Installed(name, needed.from); pkg != nil && pluginpath.Inside(pkg.Dir, target) {
			needed.name, needed.dir = name, pkg.Dir
		} else if at := strings.LastIndex(target, filepath.FromSlash("/node_modules/"+name+"/")); at >= 0 {
			// Node also takes a folder that has no package.json.
			needed.name, needed.dir = name, filepath.Join(target[:at], "node_modules", name)
		}
	}
	if needed.dir == "" || isHost(needed.name) {
		return nil
	}
	if needed.dir != importer.root {
		f.needs[importer.root] = append(f.needs[importer.root], needed)
	}
	return []module{{target, needed.dir}}
}

func isHost(name string) bool { return name == "openclaw" || name == "@openclaw/plugin-sdk" }

func leftOutImport(specifier string, at diag.Position) *diag.Diagnostic {
	return diag.Warningf("import-left-out", "%s is not installed, so the archive goes without it; the code catches the failed import", specifier).At(at)
}
