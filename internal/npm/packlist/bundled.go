package packlist

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
)

// addBundled adds the installed packages that the root asks to bundle, and all that those depend on.
func (l lister) addBundled(dir string, pkg *jsonedit.Value) error {
	if l.seen[pluginpath.Real(dir)] {
		return nil
	}
	l.seen[pluginpath.Real(dir)] = true
	wanted := cmp.Or(pkg.Get("bundleDependencies"), pkg.Get("bundledDependencies"))
	for _, section := range []string{"dependencies", "optionalDependencies"} {
		for name := range pkg.Get(section).Members() {
			isWanted := slices.Contains(wanted.Strings(), name) || wanted.Get(name) != nil || wanted.IsTrue() && section == "dependencies"
			if dir == l.root && (!isWanted || pkg.Get("devDependencies", name) != nil) {
				continue
			}
			if installed, isLink := l.findInstalled(dir, name); installed != "" {
				if err := l.addPackage(installed, isLink, nil); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// findInstalled looks upwards as Node does, but no further than the root.
func (l lister) findInstalled(dir, name string) (installed string, isLink bool) {
	for ; filepath.IsLocal(name); dir = filepath.Dir(dir) {
		installed = filepath.Join(dir, "node_modules", name)
		if _, err := os.Stat(filepath.Join(installed, "package.json")); err == nil {
			info, err := os.Lstat(installed)
			return installed, err == nil && info.Mode()&fs.ModeSymlink != 0
		}
		if dir == l.root {
			break
		}
	}
	return "", false
}
