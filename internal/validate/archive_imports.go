package validate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/internal/sdk/imports"
	"openclaw/manifest"
)

// checkImports follows every import of the entries that survives compiling, the lazy ones too.
func (a archive) checkImports(entries []string) {
	var tried []string
	resolver := resolve.New(func(path string) { tried = append(tried, path) })
	seen := map[string]bool{"": true}
	for queue := entries; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		for _, file := range a.scan(queue[0]) {
			for _, imported := range file.OwnImports() {
				tried = tried[:0]
				if target, err := resolver.Resolve(imported.Specifier, file.Path, imports.KindOf(file, imported)); err == nil {
					queue = append(queue, a.checkImported(file, imported, firstFile(tried, target)))
				}
			}
		}
	}
}

func (a archive) scan(path string) []*imports.File {
	read := imports.ReadFiles(a.Root, []string{path})
	if len(read.Files) == 0 {
		a.Archive.Unscanned = append(a.Archive.Unscanned, read.Gaps...)
	}
	return read.Files
}

// firstFile returns the path by which the resolver reached target, which differs from it behind a symbolic link.
func firstFile(tried []string, target string) string {
	at := slices.IndexFunc(tried, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && !info.IsDir() && filepath.Base(path) != manifest.PackageFileName
	})
	if at < 0 {
		return target
	}
	return tried[at]
}

// checkImported returns the file if its imports must be followed too, and else "".
func (a archive) checkImported(importer *imports.File, imported scan.Import, file string) string {
	name := a.PackagePath(file)
	if strings.Contains("/"+name, "/node_modules/") {
		return ""
	}
	if a.holds(file) {
		return file
	}
	a.require(file, "which "+a.PackagePath(importer.Path)+" imports", importer.Position(imported.Span), imported.Guarded)
	if imported.Guarded || !filepath.IsLocal(name) {
		return ""
	}
	return file
}
