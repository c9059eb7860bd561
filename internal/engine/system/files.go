package system

import (
	"io"
	"time"
)

// A fileSystem is what the fs handlers act on. Paths are absolute, and errors are those of package os.
type fileSystem interface {
	Stat(path string, follow bool) (status, error)
	ReadDir(path string) ([]entry, error)
	Readlink(path string) (string, error)
	Realpath(path string) (string, error)
	Open(path string, how opening) (file, error)
	Mkdir(path string, permissions uint32) error
	Remove(path string, isDir bool) error
	Rename(from, to string) error
	Link(from, to string) error
	Symlink(target, path string) error
	Change(path string, follow bool, c change) error
}

// A file is an open file. A *bridge.Error from it reaches the plugin as it is.
type file interface {
	io.ReaderAt
	io.WriterAt
	io.Closer
	Stat() (status, error)
	Truncate(size int64) error
	Change(c change) error
}

// opening is the flags of open(2), whose numbers differ between systems.
type opening struct {
	Read, Write, Append, Create, Exclusive, Truncate, NoFollow, Directory bool
	Permissions                                                           uint32
}

// status is the fields of Node's Stats.
type status struct {
	Dev         uint64  `json:"dev"`
	Mode        uint32  `json:"mode"`
	Nlink       uint64  `json:"nlink"`
	UID         uint32  `json:"uid"`
	GID         uint32  `json:"gid"`
	Rdev        uint64  `json:"rdev"`
	Blksize     int64   `json:"blksize"`
	Ino         uint64  `json:"ino"`
	Size        int64   `json:"size"`
	Blocks      int64   `json:"blocks"`
	AtimeMs     float64 `json:"atimeMs"`
	MtimeMs     float64 `json:"mtimeMs"`
	CtimeMs     float64 `json:"ctimeMs"`
	BirthtimeMs float64 `json:"birthtimeMs"`
}

// The parts of a mode, which Node gives in their Unix form on every system.
const (
	typeBits       = 0o170000
	typePipe       = 0o010000
	typeDirectory  = 0o040000
	typeRegular    = 0o100000
	typeSymlink    = 0o120000
	permissionBits = 0o7777
)

func (s *status) is(fileType uint32) bool { return s.Mode&typeBits == fileType }

type entry struct {
	Name string `json:"name"`
	Mode uint32 `json:"mode"`
}

// A change sets those of a file's attributes that are not nil.
type change struct {
	Permissions, UID, GID *uint32
	AtimeMs, MtimeMs      *float64
}

func milliseconds(t time.Time) float64 {
	return float64(t.Unix())*1e3 + float64(t.Nanosecond())/1e6
}
