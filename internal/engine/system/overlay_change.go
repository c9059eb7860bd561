package system

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// nameCost is what a new name counts towards maxWritten, so that empty files are bounded too.
const nameCost = 512

// reserve accounts for memory. Removing a file gives none back, as it may still be open or linked.
func (o *overlay) reserve(bytes int64) error {
	if bytes > maxWritten-o.used {
		return errWriteLimit()
	}
	o.used += bytes
	return nil
}

// put gives a node a name.
func (o *overlay) put(p place, n *node) error {
	if err := o.reserve(nameCost + int64(len(p.name)+len(n.target))); err != nil {
		return err
	}
	p.parent.children[p.name] = n
	p.parent.touch()
	return nil
}

func (o *overlay) vacancy(path string) (place, error) {
	p, err := o.locate(path, false)
	if err == nil && p.node != nil {
		err = syscall.EEXIST
	}
	return p, err
}

func (o *overlay) create(mode uint32) *node {
	now := milliseconds(time.Now())
	return o.newNode(status{
		Mode: mode, Nlink: 1, UID: uint32(max(0, os.Getuid())), GID: uint32(max(0, os.Getgid())), Blksize: 4096,
		AtimeMs: now, MtimeMs: now, CtimeMs: now, BirthtimeMs: now,
	})
}

func (n *node) touch() {
	n.MtimeMs = milliseconds(time.Now())
	n.CtimeMs = n.MtimeMs
}

func (o *overlay) Mkdir(path string, permissions uint32) error {
	p, err := o.vacancy(path)
	if err != nil {
		return err
	}
	return o.put(p, o.create(typeDirectory|permissions&permissionBits))
}

func (o *overlay) Symlink(target, path string) error {
	p, err := o.vacancy(path)
	if err != nil {
		return err
	}
	if target == "" {
		return syscall.ENOENT
	}
	link := o.create(typeSymlink | 0o777)
	link.target, link.Size = target, int64(len(target))
	return o.put(p, link)
}

func (o *overlay) Link(from, to string) error {
	source, err := o.find(from, false)
	if err != nil {
		return err
	}
	p, err := o.vacancy(to)
	if err != nil {
		return err
	}
	if source.is(typeDirectory) {
		return syscall.EPERM
	}
	source.Nlink++
	return o.put(p, source.node)
}

func (o *overlay) Remove(path string, isDir bool) error {
	p, err := o.find(path, false)
	if err != nil {
		return err
	}
	return o.remove(p, isDir)
}

func (o *overlay) remove(p place, isDir bool) error {
	if isDir {
		if !p.is(typeDirectory) {
			return errRemoveFileAsFolder
		}
		entries, err := o.list(p.node)
		if err != nil {
			return err
		}
		if len(entries) > 0 || p.parent == nil {
			return syscall.ENOTEMPTY
		}
	} else if p.is(typeDirectory) {
		return errUnlinkFolder
	}
	p.Nlink--
	p.parent.children[p.name] = nil
	p.parent.touch()
	return nil
}

func (o *overlay) Rename(from, to string) error {
	source, err := o.find(from, false)
	if err != nil {
		return err
	}
	p, err := o.locate(to, false)
	switch {
	case err != nil || p.node == source.node:
		return err
	case source.parent == nil || strings.HasPrefix(p.path, source.path+string(filepath.Separator)):
		return syscall.EINVAL
	case p.node != nil:
		err = o.remove(p, source.is(typeDirectory))
	}
	if err == nil {
		err = o.put(p, source.node)
	}
	if err == nil {
		source.parent.children[source.name] = nil
		source.parent.touch()
	}
	return err
}

func (o *overlay) Change(path string, follow bool, c change) error {
	p, err := o.find(path, follow)
	if err != nil {
		return err
	}
	return p.Change(c)
}

func (n *node) Change(c change) error {
	if c.Permissions != nil {
		n.Mode = n.Mode&typeBits | *c.Permissions&permissionBits
	}
	assign(&n.UID, c.UID)
	assign(&n.GID, c.GID)
	assign(&n.AtimeMs, c.AtimeMs)
	assign(&n.MtimeMs, c.MtimeMs)
	return nil
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
