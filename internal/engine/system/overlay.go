package system

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"openclaw/internal/engine/confine"
)

// maxLinks is how many symbolic links Linux follows in one path.
const maxLinks = 40

// An overlay reads the disk, and keeps every change in memory. It is a tree that mirrors as much of the disk
// as has been looked at, and changes are made to the tree.
type overlay struct {
	observe func(path string)
	guard   *confine.Guard
	// roots has one folder for each Windows volume, and otherwise just one.
	roots map[string]*node
	// used counts towards maxWritten.
	used      int64
	lastInode uint64
}

type node struct {
	status
	// disk is where the node's content is, unless it is in memory.
	disk string
	data []byte
	// target is that of a symbolic link.
	target string
	// children are the names looked at so far. A nil child has been removed.
	children map[string]*node
}

// A place is where a path leads. Nothing need be there, but its folder exists.
type place struct {
	*node
	parent     *node
	name, path string
}

func newOverlay(observe func(path string), guard *confine.Guard) *overlay {
	return &overlay{observe: observe, guard: guard, roots: map[string]*node{}, lastInode: 1 << 48}
}

func (o *overlay) mirror(disk string) (*node, error) {
	s, err := lstat(disk)
	if err != nil {
		return nil, err
	}
	n := o.newNode(s)
	if n.disk = disk; n.is(typeSymlink) {
		n.target, err = os.Readlink(disk)
	}
	return n, err
}

func (o *overlay) newNode(s status) *node {
	n := &node{status: s}
	if n.Ino == 0 {
		o.lastInode++
		n.Ino = o.lastInode
	}
	if n.is(typeDirectory) {
		n.children = map[string]*node{}
	}
	return n
}

// child returns nil if the folder has no such name.
func (o *overlay) child(dir *node, name string) (*node, error) {
	if n, known := dir.children[name]; known || dir.disk == "" {
		return n, nil
	}
	path := filepath.Join(dir.disk, name)
	if o.guard.Hides(path) {
		return nil, nil
	}
	n, err := o.mirror(path)
	if os.IsNotExist(err) {
		return nil, nil
	}
	if err == nil {
		dir.children[name] = n
	}
	return n, err
}

// start returns the root of an absolute path, and the names that follow it.
func (o *overlay) start(path string) (root place, names []string, err error) {
	volume := filepath.VolumeName(path)
	root.path = volume + string(filepath.Separator)
	key := strings.ToUpper(volume)
	if o.roots[key] == nil {
		o.roots[key], err = o.mirror(root.path)
	}
	root.node = o.roots[key]
	return root, namesIn(path[len(volume):]), err
}

func namesIn(path string) []string {
	return strings.FieldsFunc(filepath.ToSlash(path), func(r rune) bool { return r == '/' })
}

// locate walks a path as the kernel does. A link at its end is followed only on request.
func (o *overlay) locate(path string, follow bool) (place, error) {
	o.observe(filepath.Clean(path))
	mustBeDir := os.IsPathSeparator(path[len(path)-1])
	root, names, err := o.start(path)
	trail := []place{root}
	for links := 0; err == nil && len(names) > 0; {
		dir, name := trail[len(trail)-1], names[0]
		names = names[1:]
		switch {
		case dir.node == nil:
			return place{}, syscall.ENOENT
		case !dir.is(typeDirectory):
			return place{}, syscall.ENOTDIR
		case name == ".":
			continue
		case name == "..":
			trail = trail[:max(1, len(trail)-1)]
			continue
		}
		next := place{parent: dir.node, name: name, path: filepath.Join(dir.path, name)}
		if len(names) == 0 && links > 0 {
			o.observe(next.path)
		}
		next.node, err = o.child(dir.node, name)
		if next.node == nil && o.guard.Hides(next.path) {
			o.guard.NoteHidden(filepath.Join(append([]string{next.path}, names...)...))
		}
		if next.node == nil || !next.is(typeSymlink) || len(names) == 0 && !follow && !mustBeDir {
			trail = append(trail, next)
			continue
		}
		if links++; links > maxLinks {
			return place{}, syscall.ELOOP
		}
		var first []string
		root, first, err = o.start(absolute(dir.path, next.target))
		trail, names = []place{root}, append(first, names...)
	}
	end := trail[len(trail)-1]
	if err == nil && mustBeDir && end.node != nil && !end.is(typeDirectory) {
		err = syscall.ENOTDIR
	}
	return end, err
}

// find is locate for a path that must exist.
func (o *overlay) find(path string, follow bool) (place, error) {
	p, err := o.locate(path, follow)
	if err == nil && p.node == nil {
		err = syscall.ENOENT
	}
	return p, err
}

func (o *overlay) Stat(path string, follow bool) (status, error) {
	p, err := o.find(path, follow)
	if err != nil {
		return status{}, err
	}
	return p.status, nil
}

func (o *overlay) Realpath(path string) (string, error) {
	p, err := o.find(path, true)
	return p.path, err
}

func (o *overlay) Readlink(path string) (string, error) {
	p, err := o.find(path, false)
	if err != nil {
		return "", err
	}
	if !p.is(typeSymlink) {
		return "", syscall.EINVAL
	}
	return p.target, nil
}

func (o *overlay) ReadDir(path string) ([]entry, error) {
	p, err := o.find(path, true)
	if err != nil {
		return nil, err
	}
	return o.list(p.node)
}

func (o *overlay) list(dir *node) ([]entry, error) {
	if !dir.is(typeDirectory) {
		return nil, errNotFolder
	}
	if dir.disk != "" {
		onDisk, err := os.ReadDir(dir.disk)
		if err != nil {
			return nil, err
		}
		for _, each := range onDisk {
			// A name that cannot be examined is left out.
			_, _ = o.child(dir, each.Name())
		}
	}
	entries := []entry{}
	for _, name := range slices.Sorted(maps.Keys(dir.children)) {
		if n := dir.children[name]; n != nil {
			entries = append(entries, entry{name, n.Mode})
		}
	}
	return entries, nil
}
