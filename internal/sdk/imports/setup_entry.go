package imports

import (
	"path/filepath"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/manifest"
)

// checkSetupEntry reports a setup entry that loads the full entry, which is what the host uses it to avoid.
func (r *rules) checkSetupEntry(reader *manifest.Reader) {
	setups, entries, err := r.entries(reader)
	if err != nil {
		r.unchecked(err, "the setup entry")
		return
	}
	files := map[string]*File{}
	for _, file := range r.Files {
		files[file.Path] = file
	}
	full := r.locate(entries)
	for _, setup := range r.locate(setups) {
		r.walkEagerImports(files, setup, map[string]bool{}, func(file *File, imported scan.Import, target string) {
			if slices.Contains(full, target) {
				r.found = append(r.found, diag.Warningf("setup-entry-heavy", "%s loads the plugin's full entry through this import", filepath.Base(setup)).
					At(file.Position(imported.Span)).WithFix("Move what setup needs into a module of its own, or import the entry lazily."))
			}
		})
	}
}

func (r *rules) locate(names []string) (files []string) {
	for _, name := range names {
		if name == "" {
			continue
		}
		file, err := r.resolver.Resolve(filepath.Join(r.Root, name), filepath.Join(r.Root, "index.ts"), resolve.Import)
		if err == nil && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}

func (r *rules) walkEagerImports(files map[string]*File, path string, seen map[string]bool, visit func(*File, scan.Import, string)) {
	file := files[path]
	if file == nil || seen[path] {
		return
	}
	seen[path] = true
	for _, imported := range file.Imports {
		if !isEager(imported) || !resolve.IsPath(imported.Specifier) {
			continue
		}
		if target, err := r.resolver.Resolve(imported.Specifier, path, resolve.Import); err == nil {
			visit(file, imported, target)
			r.walkEagerImports(files, target, seen, visit)
		}
	}
}

func isEager(imported scan.Import) bool {
	return !IsErased(imported) && (imported.Kind == scan.Static || imported.Kind == scan.ReExport)
}
