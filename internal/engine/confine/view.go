package confine

import (
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
)

// A view is the part of the home folder that a plugin sees. All its paths are real.
type view struct {
	homes []string
	// shown are visible with all that they hold.
	shown []string
	// pending are folders whose packages are not in shown yet. Most plugins never make us look.
	pending []string
	// isHomeProject is set if the plugin's folder is the home folder itself.
	isHomeProject bool
}

var accountHome = sync.OnceValue(func() string {
	if account, err := user.Current(); err == nil {
		return account.HomeDir
	}
	return ""
})

func newView(root, sdk string) *view {
	v := &view{pending: []string{root}}
	named, _ := os.UserHomeDir()
	for _, home := range []string{named, accountHome()} {
		// An account without a home folder has the root of the disk.
		if home = pluginpath.Real(home); filepath.IsAbs(home) && filepath.Dir(home) != home {
			v.homes = append(v.homes, home)
		}
	}
	v.isHomeProject = slices.Contains(v.homes, root)
	v.show(v.projectOf(root))
	if dir, err := filepath.Abs(sdk); err == nil && sdk != "" {
		v.showPackage(pluginpath.Real(dir))
	}
	return v
}

// projectOf returns the nearest workspace or repository that holds the plugin, or else the plugin's folder.
func (v *view) projectOf(root string) string {
	for dir := root; v.homeOf(dir) != "" && !v.holdsHome(dir); dir = filepath.Dir(dir) {
		// People keep folders such as ~/.openclaw in a repository too.
		if strings.HasPrefix(filepath.Base(dir), ".") {
			break
		}
		if exists(filepath.Join(dir, ".git")) || exists(filepath.Join(dir, "pnpm-workspace.yaml")) {
			return dir
		}
		if pkg, err := jsonedit.ReadFile(filepath.Join(dir, "package.json"), jsonedit.JSON); err == nil && pkg.Root.Get("workspaces") != nil {
			return dir
		}
	}
	return root
}

// show reports whether it added the path.
func (v *view) show(path string) bool {
	if v.holdsHome(path) || slices.Contains(v.shown, path) {
		return false
	}
	v.shown = append(v.shown, path)
	return true
}

func (v *view) showPackage(path string) {
	if v.show(path) {
		v.pending = append(v.pending, path)
	}
}

// findPackages shows each node_modules that Node would search, the packages linked there, and theirs in turn.
func (v *view) findPackages() {
	for ; len(v.pending) > 0; v.pending = v.pending[1:] {
		for dir := v.pending[0]; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
			if modules := filepath.Join(dir, "node_modules"); exists(modules) && v.show(pluginpath.Real(modules)) {
				v.showLinked(modules)
			}
		}
	}
}

func (v *view) showLinked(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "@"):
			v.showLinked(path)
		case !entry.IsDir() && exists(filepath.Join(path, "package.json")):
			v.showPackage(pluginpath.Real(path))
			// npm link goes through a second link, in the global folder.
			if target, err := os.Readlink(path); err == nil {
				target = pluginpath.Join(pluginpath.Real(dir), target)
				v.show(filepath.Join(pluginpath.Real(filepath.Dir(target)), filepath.Base(target)))
			}
		}
	}
}

// A visibility is how much of a path the plugin sees.
type visibility int

const (
	hidden visibility = iota
	// passable is a folder that holds nothing but the way to what is visible.
	passable
	visible
)

func (v *view) visibilityOf(path string) visibility {
	home := v.homeOf(path)
	if home == "" || slices.ContainsFunc(v.shown, func(dir string) bool { return holds(dir, path) }) {
		return visible
	}
	if v.isHomeProject && len(path) > len(home) && path[len(home)+1] != '.' {
		return visible
	}
	if v.holdsHome(path) || slices.ContainsFunc(v.shown, func(dir string) bool { return holds(path, dir) }) || holds(path, realTemp()) {
		return passable
	}
	if len(v.pending) > 0 {
		v.findPackages()
		return v.visibilityOf(path)
	}
	return hidden
}

func (v *view) homeOf(path string) string {
	for _, home := range v.homes {
		if holds(home, path) {
			return home
		}
	}
	return ""
}

func (v *view) holdsHome(dir string) bool {
	return slices.ContainsFunc(v.homes, func(home string) bool { return holds(dir, home) })
}

// holds reports whether path is dir or lies below it, going by their text.
func holds(dir, path string) bool {
	dir = strings.TrimSuffix(dir, string(filepath.Separator))
	if len(path) < len(dir) || len(path) > len(dir) && !os.IsPathSeparator(path[len(dir)]) {
		return false
	}
	ignoresCase := runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	return path[:len(dir)] == dir || ignoresCase && strings.EqualFold(path[:len(dir)], dir)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func realTemp() string {
	return pluginpath.Real(os.TempDir())
}
