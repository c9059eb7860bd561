package system

import (
	"path/filepath"
	"syscall"

	"openclaw/internal/project/pluginpath"
)

// fenced is the disk, less the right to change OpenClaw's state. A plugin that is installed there may change its own folder.
type fenced struct {
	disk
	readOnly, root string
	changing       func(path string)
}

// announce comes before each change, and may refuse it.
func (f fenced) announce(paths ...string) error {
	for _, path := range paths {
		f.changing(filepath.Clean(path))
		path = pluginpath.Real(path)
		if f.readOnly != "" && pluginpath.Inside(f.readOnly, path) && (!pluginpath.Inside(f.readOnly, f.root) || !pluginpath.Inside(f.root, path)) {
			return limitError("EROFS", "write-to-host-state", "%s is in OpenClaw's own state folder, which is never changed here; use api.runtime.state.resolveStateDir()", path)
		}
	}
	return nil
}

func (f fenced) unlessRefused(change func() error, paths ...string) error {
	if err := f.announce(paths...); err != nil {
		return err
	}
	return change()
}

func (f fenced) Mkdir(path string, permissions uint32) error {
	if _, err := lstat(path); err == nil {
		return syscall.EEXIST
	}
	return f.unlessRefused(func() error { return f.disk.Mkdir(path, permissions) }, path)
}

func (f fenced) Remove(path string, isDir bool) error {
	return f.unlessRefused(func() error { return f.disk.Remove(path, isDir) }, path)
}

func (f fenced) Rename(from, to string) error {
	return f.unlessRefused(func() error { return f.disk.Rename(from, to) }, from, to)
}

func (f fenced) Link(from, to string) error {
	return f.unlessRefused(func() error { return f.disk.Link(from, to) }, from, to)
}

func (f fenced) Symlink(target, path string) error {
	return f.unlessRefused(func() error { return f.disk.Symlink(target, path) }, path)
}

func (f fenced) Change(path string, follow bool, c change) error {
	return f.unlessRefused(func() error { return f.disk.Change(path, follow, c) }, path)
}

func (f fenced) Open(path string, how opening) (file, error) {
	if how.Write || how.Create {
		if err := f.announce(path); err != nil {
			return nil, err
		}
	}
	return f.disk.Open(path, how)
}
