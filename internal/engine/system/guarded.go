package system

import "openclaw/internal/engine/confine"

// guarded performs each operation where the guard says, unless the guard refuses it.
type guarded struct {
	inner fileSystem
	guard *confine.Guard
}

func placed[Result any](g guarded, path string, use confine.Use, operation func(path string) (Result, error)) (none Result, err error) {
	if path, err = g.guard.Place(path, use); err != nil {
		return none, err
	}
	return operation(path)
}

func (g guarded) change(path string, use confine.Use, operation func(path string) error) error {
	path, err := g.guard.Place(path, use)
	if err != nil {
		return err
	}
	return operation(path)
}

func (g guarded) Stat(path string, follow bool) (status, error) {
	return placed(g, path, confine.Look, func(path string) (status, error) { return g.inner.Stat(path, follow) })
}

func (g guarded) ReadDir(path string) ([]entry, error) {
	return placed(g, path, confine.Read, g.inner.ReadDir)
}

func (g guarded) Readlink(path string) (string, error) {
	return placed(g, path, confine.Look, g.inner.Readlink)
}

func (g guarded) Realpath(path string) (string, error) {
	return placed(g, path, confine.Look, g.inner.Realpath)
}

func (g guarded) Open(path string, how opening) (file, error) {
	if how.Write || how.Create || how.Truncate {
		return placed(g, path, confine.Write, func(path string) (file, error) { return g.inner.Open(path, how) })
	}
	return placed(g, path, confine.Read, func(path string) (file, error) {
		opened, err := g.inner.Open(path, how)
		return guardedFile{opened, g, path}, err
	})
}

func (g guarded) Mkdir(path string, permissions uint32) error {
	return g.change(path, confine.MakeFolder, func(path string) error { return g.inner.Mkdir(path, permissions) })
}

func (g guarded) Remove(path string, isDir bool) error {
	return g.change(path, confine.Unlink, func(path string) error { return g.inner.Remove(path, isDir) })
}

func (g guarded) Rename(from, to string) error {
	return g.change(from, confine.Unlink, func(from string) error {
		return g.change(to, confine.Unlink, func(to string) error { return g.inner.Rename(from, to) })
	})
}

// Link counts as writing to the file, which the new name would allow.
func (g guarded) Link(from, to string) error {
	return g.change(from, confine.Write, func(from string) error {
		return g.change(to, confine.Unlink, func(to string) error { return g.inner.Link(from, to) })
	})
}

func (g guarded) Symlink(target, path string) error {
	return g.change(path, confine.Unlink, func(path string) error { return g.inner.Symlink(target, path) })
}

func (g guarded) Change(path string, follow bool, c change) error {
	use := confine.Unlink
	if follow {
		use = confine.Write
	}
	return g.change(path, use, func(path string) error { return g.inner.Change(path, follow, c) })
}

// A guardedFile is open for reading, which is enough to change its mode and its times.
type guardedFile struct {
	file
	guarded guarded
	path    string
}

func (f guardedFile) Change(c change) error {
	return f.guarded.change(f.path, confine.Write, func(string) error { return f.file.Change(c) })
}
