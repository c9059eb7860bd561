package discover

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/release"
	"openclaw/manifest"
)

// A place is where plugins are looked for, with the rules that hold there.
type place struct {
	origin      Origin
	hostVersion string
	release     release.Release
	anyRange    bool
	// listed is set under plugins.load.paths, and shipped for the plugins that came with the host.
	listed, shipped bool
	// managed is the npm project of a package that the host installed.
	managed string
	// alone is set for a path that is looked at without the host and its other plugins.
	alone bool
	// preferSource is set for an author's folder, where compiled output may be stale.
	preferSource bool
	// entry is the one that the command line names, if any.
	entry string
	// nix lets files of the Nix store be hard links.
	nix   bool
	files *manifest.Reader
}

// scanPath looks at a path that someone named: a plugin, a folder of plugins or an entry file.
func (at place) scanPath(path string) (f found) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		f.report("", path, unavailablePath(path, err))
	case info.IsDir():
		if plugin, isPlugin := at.scanPackage(path); isPlugin {
			return plugin
		}
		return at.scanRoot(path, true)
	case !info.Mode().IsRegular() || !isEntryFile(path):
		f.report("", path, diag.Errorf("unsupported-plugin-file", "plugin path is not a supported file: %s", path).
			WithFix("Name the plugin's folder, or its entry: a .ts, .js, .mts, .cts, .mjs or .cjs file."))
	default:
		return at.scanFile(path, true)
	}
	return f
}

func unavailablePath(path string, err error) *diag.Diagnostic {
	if errors.Is(err, fs.ErrNotExist) {
		return diag.Warningf("configured-plugin-path-unavailable", "Configured plugin load path is unavailable: %s. "+
			"Uninspected plugin configuration is preserved. Restore access to the path, then run `openclaw doctor --fix`.", path)
	}
	return diag.Warningf("configured-plugin-path-inspection-failed", "Configured plugin load path inspection failed: %s (%s)", path, cause(err)).
		WithFix("Check the path's permissions, and that its symbolic links do not form a loop.")
}

// cause is an error without the operation and path that the os package puts before it.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// scanRoot looks one level into a folder of plugins.
func (at place) scanRoot(root string, looseFiles bool) (f found) {
	entries, err := os.ReadDir(root)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.report("", root, diag.Warningf("unreadable-plugin-root", "failed to read extensions dir: %s (%s)", root, cause(err)))
	}
	f.add(scanEach(entries, func(entry os.DirEntry) found { return at.scanChild(root, entry.Name(), looseFiles) }))
	return f
}

// scanEach scans in parallel, and keeps the order.
func scanEach[T any](items []T, scan func(T) found) (f found) {
	if len(items) == 1 {
		return scan(items[0])
	}
	results := make([]found, len(items))
	workers := min(runtime.GOMAXPROCS(0), len(items))
	var group sync.WaitGroup
	for start := range workers {
		group.Go(func() {
			for i := start; i < len(items); i += workers {
				results[i] = scan(items[i])
			}
		})
	}
	group.Wait()
	for _, result := range results {
		f.add(result)
	}
	return f
}

func (at place) scanChild(root, name string, looseFiles bool) (f found) {
	path := filepath.Join(root, name)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err == nil && !info.IsDir():
		if looseFiles && info.Mode().IsRegular() && isEntryFile(path) {
			return at.scanFile(path, false)
		}
	case isIgnoredFolder(name):
	case err != nil:
		f.report("", path, diag.Warningf("unreadable-plugin-path", "skipped %s: %s", path, cause(err)))
	case at.shipped && realPathIn(root, path) == "":
		f.report("", path, diag.Errorf("entry-outside-root", "blocked plugin candidate: package directory escapes bundled root (%s)", path))
	default:
		f, _ = at.scanPackage(path)
	}
	return f
}

// scanFile makes a plugin of a loose entry. Only one that was named directly may do without a manifest.
func (at place) scanFile(file string, named bool) (f found) {
	root := pluginpath.Real(filepath.Dir(file))
	p := &Plugin{Root: root, Origin: at.origin, Release: at.release, place: at, packageID: stem(file)}
	if named && !exists(root, manifest.FileName) {
		emptyConfig := jsonedit.NewObject().Set("type", jsonedit.NewString("object")).Set("additionalProperties", jsonedit.NewBool(false))
		p.declared = jsonedit.NewObject().Set("id", jsonedit.NewString(p.packageID)).Set("configSchema", emptyConfig)
		p.declaredIn = file
		p.refuse((&manifest.Manifest{JSON: &jsonedit.Document{File: file, Root: p.declared}}).Check())
	} else {
		p.readManifest()
	}
	f.addEntry(p, text(p.declared.Get("id")), filepath.Join(root, filepath.Base(file)))
	return f
}

func isEntryFile(path string) bool {
	name, extension := filepath.Base(path), filepath.Ext(path)
	isDeclaration := strings.HasSuffix(extension, "ts") && strings.HasSuffix(name, ".d"+extension)
	return slices.Contains([]string{".ts", ".js", ".mts", ".cts", ".mjs", ".cjs"}, extension) &&
		!isDeclaration && !strings.Contains(fold(name), ".test.")
}

func isIgnoredFolder(name string) bool {
	switch name = fold(name); name {
	case "", ".git", ".hg", ".svn", ".turbo", ".yarn", ".yarn-cache", "build", "coverage", "dist", "node_modules":
		return true
	}
	return strings.HasSuffix(name, ".bak") || strings.Contains(name, ".backup-") || strings.Contains(name, ".disabled")
}

func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

func exists(parts ...string) bool {
	_, err := os.Stat(filepath.Join(parts...))
	return err == nil
}
