package system

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// disk is the real file system, for a plugin that is running.
type disk struct {
	observe func(path string)
}

func (d disk) Stat(path string, follow bool) (status, error) {
	d.observe(filepath.Clean(path))
	if follow {
		return stat(path)
	}
	return lstat(path)
}

func (d disk) ReadDir(path string) ([]entry, error) {
	d.observe(filepath.Clean(path))
	if s, err := stat(path); err == nil && !s.is(typeDirectory) {
		return nil, errNotFolder
	}
	listed, err := os.ReadDir(path)
	entries := make([]entry, 0, len(listed))
	for _, item := range listed {
		if s, err := lstat(path + string(filepath.Separator) + item.Name()); err == nil {
			entries = append(entries, entry{item.Name(), s.Mode})
		}
	}
	return entries, err
}

func (disk) Readlink(path string) (string, error) { return os.Readlink(path) }

func (disk) Realpath(path string) (string, error) {
	// EvalSymlinks has no error number for a loop.
	if _, err := stat(path); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func (disk) Mkdir(path string, permissions uint32) error {
	return os.Mkdir(path, fs.FileMode(permissions).Perm())
}

func (disk) Remove(path string, isDir bool) error {
	if isDir {
		return syscall.Rmdir(path)
	}
	return unlink(path)
}

func (disk) Rename(from, to string) error { return rename(from, to) }

func (disk) Link(from, to string) error { return os.Link(from, to) }

func (disk) Symlink(target, path string) error { return os.Symlink(target, path) }

func (d disk) Change(path string, follow bool, c change) error {
	s, err := d.Stat(path, follow)
	switch {
	case err != nil:
		return err
	case c.UID != nil && !follow:
		return os.Lchown(path, ownerID(c.UID), ownerID(c.GID))
	case c.UID != nil:
		return os.Chown(path, ownerID(c.UID), ownerID(c.GID))
	case s.is(typeSymlink):
		return errOnlyOnNode("changing the mode or the times of a symbolic link")
	case c.Permissions != nil:
		return syscall.Chmod(path, *c.Permissions)
	}
	return os.Chtimes(path, timeAt(c.AtimeMs), timeAt(c.MtimeMs))
}

// ownerID gives -1, which leaves an owner as it is, for none.
func ownerID(id *uint32) int {
	if id == nil {
		return -1
	}
	return int(*id)
}

func timeAt(milliseconds *float64) time.Time {
	if milliseconds == nil {
		return time.Time{}
	}
	return time.UnixMicro(int64(*milliseconds * 1e3))
}

func (d disk) Open(path string, how opening) (file, error) {
	s, err := d.Stat(path, !how.NoFollow)
	switch {
	case err != nil, how.Create && how.Exclusive:
	case s.is(typeSymlink):
		return nil, syscall.ELOOP
	case how.Directory && !s.is(typeDirectory):
		return nil, errNotFolder
	// The event loop would stand still until the other end is opened.
	case s.is(typePipe):
		return nil, errOnlyOnNode("opening the pipe " + path)
	}
	opened, err := os.OpenFile(path, how.flags(), fs.FileMode(how.Permissions).Perm())
	if err != nil {
		return nil, err
	}
	return diskFile{opened, d, how.Append}, nil
}

func (how opening) flags() (flags int) {
	for flag, isSet := range map[int]bool{
		os.O_WRONLY: how.Write && !how.Read, os.O_RDWR: how.Write && how.Read, os.O_APPEND: how.Append,
		os.O_CREATE: how.Create, os.O_EXCL: how.Exclusive, os.O_TRUNC: how.Truncate,
	} {
		if isSet {
			flags |= flag
		}
	}
	return flags
}

type diskFile struct {
	*os.File
	disk    disk
	appends bool
}

func (f diskFile) Stat() (status, error) { return fstat(f.File) }

func (f diskFile) WriteAt(data []byte, offset int64) (int, error) {
	if !f.appends {
		// A terminal has no positions.
		if count, err := f.File.WriteAt(data, offset); !errors.Is(err, syscall.ESPIPE) {
			return count, err
		}
	}
	return f.Write(data)
}

func (f diskFile) Change(c change) error {
	switch {
	case c.UID != nil:
		return f.Chown(ownerID(c.UID), ownerID(c.GID))
	case c.Permissions != nil:
		return f.Chmod(fs.FileMode(*c.Permissions).Perm())
	}
	return f.disk.Change(f.Name(), true, c)
}
