package discover

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/project/pluginpath"
)

// realPathIn returns the real path of a file below a real root, or "" if the file leaves the root.
// It looks only at the part below the root, which spares most of the system calls of a scan.
func realPathIn(root, file string) string {
	relative, err := filepath.Rel(root, file)
	plain := err == nil && filepath.IsLocal(relative)
	for ; plain && relative != "."; relative = filepath.Dir(relative) {
		info, err := os.Lstat(filepath.Join(root, relative))
		plain = err != nil || info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) == 0
	}
	switch {
	case plain:
		return file
	case pluginpath.Inside(root, file):
		return pluginpath.Real(file)
	}
	return ""
}

// checkFile says what to do about a file of the package that the host will not open, or returns "".
func (p *Plugin) checkFile(file string) (remedy string) {
	info, err := os.Lstat(file)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if !pluginpath.Inside(p.Root, file) {
			return "The file is a symbolic link that leaves the plugin's folder. Replace it with a copy."
		}
		if info, err = os.Stat(file); err != nil && !os.IsNotExist(err) {
			return "The file is a symbolic link that cannot be followed: " + cause(err).Error() + "."
		}
	}
	switch {
	case err != nil:
		return ""
	case !info.Mode().IsRegular():
		return "The path must name a regular file."
	case hardLinks(info) > 1 && p.Origin != Bundled && (!p.place.nix || !strings.HasPrefix(p.Root, "/nix/store/")):
		return "The host refuses a file that has several hard links, as those that pnpm installs do. Replace it with a copy."
	}
	return ""
}

// checkLocation refuses an entry that leaves its root, or that another user could have changed.
func (p *Plugin) checkLocation(source string) (path string, problem *diag.Diagnostic) {
	const code, blocked = "unsafe-plugin-path", "blocked plugin candidate: "
	if p.Source == "" {
		return source, diag.Warningf("entry-outside-root", blocked+"source escapes plugin root (%s -> %s; root=%s)", source, pluginpath.Real(source), p.Root)
	}
	if p.Origin == Bundled {
		return "", nil
	}
	for _, path := range []string{p.Root, source} {
		info, err := os.Stat(path)
		if err != nil {
			return path, diag.Warningf(code, blocked+"cannot stat path (%s)", path)
		}
		switch owner, known := ownerOf(info); {
		case !known:
		case info.Mode()&0o002 != 0:
			return path, diag.Warningf(code, blocked+"world-writable path (%s, mode=%03o)", path, info.Mode().Perm()).
				WithFix("Take the permission away with `chmod o-w`, or move the plugin into a folder of its own.")
		case owner != 0 && owner != os.Getuid():
			return path, diag.Warningf(code, blocked+"suspicious ownership (%s, uid=%d, expected uid=%d or root)", path, owner, os.Getuid()).
				WithFix("The plugin's files must belong to you or to root.")
		}
	}
	return "", nil
}
