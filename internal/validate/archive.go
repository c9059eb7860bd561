package validate

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/npm/packlist"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/validate/rules"
)

// An archive fills in the Archive of its pass.
type archive struct{ *rules.Pass }

// readArchive finds what npm would pack, and what the plugin needs beyond that.
func readArchive(p *rules.Pass) {
	files, err := packlist.List(p.Root)
	if err != nil {
		p.Archive = &rules.Archive{Err: err}
		return
	}
	p.Archive = &rules.Archive{Files: files, Sizes: make([]int64, len(files))}
	for i, name := range files {
		if info, err := os.Stat(filepath.Join(p.Root, name)); err == nil {
			p.Archive.Sizes[i] = info.Size()
		}
	}
	a := archive{p}
	if p.Manifest != nil {
		a.require(p.Manifest.JSON.File, "the manifest", p.InPackage("files"), false)
	}
	a.checkImports(slices.Concat(a.checkEntries(), a.checkNamedFiles()))
}

func (a archive) holds(file string) bool {
	_, found := slices.BinarySearch(a.Archive.Files, a.PackagePath(file))
	return found
}

func (a archive) require(file, role string, at diag.Position, optional bool) {
	if !a.holds(file) {
		needed := rules.NeededFile{Name: a.PackagePath(file), Role: role, At: at, Optional: optional, IsLink: pluginpath.Real(file) != file}
		a.Archive.LeftOut = append(a.Archive.LeftOut, needed)
	}
}

// checkEntries returns the files that the host would load once it has installed the archive.
func (a archive) checkEntries() (entries []string) {
	settings := a.Packaged("openclaw")
	runtimes := settings.Get("runtimeExtensions").Items()
	for i, source := range settings.Get("extensions").Items() {
		if i < len(runtimes) {
			entries = append(entries, a.checkEntry(source, runtimes[i]))
		} else if len(runtimes) == 0 {
			entries = append(entries, a.checkEntry(source, nil))
		}
	}
	return append(entries, a.checkEntry(settings.Get("setupEntry"), settings.Get("runtimeSetupEntry")))
}

func (a archive) checkEntry(source, runtime *jsonedit.Value) string {
	declared := runtime
	if strings.TrimSpace(runtime.Text()) == "" {
		declared = source
	}
	name, at := a.PackagePath(strings.TrimSpace(declared.Text())), a.Package.JSON.Position(declared)
	if name == "." || !filepath.IsLocal(name) {
		return ""
	}
	candidates := []string{name}
	twins := discover.CompiledTwins(name)
	if declared == source && len(twins) > 0 {
		candidates = twins
	}
	for _, isThere := range []func(string) bool{a.holds, onDisk} {
		for _, candidate := range candidates {
			if file := filepath.Join(a.Root, candidate); isThere(file) {
				a.require(file, "the entry that OpenClaw would load", at, false)
				return file
			}
		}
	}
	// Discovery reports an entry that is missing altogether.
	if len(twins) > 0 && onDisk(filepath.Join(a.Root, name)) {
		a.Archive.Uncompiled = append(a.Archive.Uncompiled, rules.NeededFile{Name: name, At: at})
	}
	return ""
}

// checkNamedFiles returns those of the files that are code. Of a folder of skills it requires each skill's own file.
func (a archive) checkNamedFiles() (modules []string) {
	for _, named := range a.Named {
		if name := a.PackagePath(named.File); !filepath.IsLocal(name) || strings.HasPrefix(name, "node_modules/") {
			continue
		}
		_ = filepath.WalkDir(named.File, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && (file == named.File || entry.Name() == "SKILL.md" || entry.Type()&fs.ModeSymlink != 0) {
				a.require(file, "which the manifest names under "+named.Key, a.Manifest.JSON.Position(named.Value), false)
			}
			return nil
		})
		if named.IsModule && named.Exists {
			modules = append(modules, named.File)
		}
	}
	return modules
}
