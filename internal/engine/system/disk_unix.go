//go:build unix

package system

import (
	"time"

	"golang.org/x/sys/unix"
)

//nolint:unconvert // The fields' types differ between systems.
func lstat(path string) (status, error) {
	var s unix.Stat_t
	err := unix.Lstat(path, &s)
	at := func(t unix.Timespec) float64 { return milliseconds(time.Unix(t.Unix())) }
	return status{
		Dev: uint64(s.Dev), Mode: uint32(s.Mode), Nlink: uint64(s.Nlink), UID: s.Uid, GID: s.Gid, Rdev: uint64(s.Rdev),
		Blksize: int64(s.Blksize), Ino: s.Ino, Size: s.Size, Blocks: s.Blocks,
		AtimeMs: at(s.Atim), MtimeMs: at(s.Mtim), CtimeMs: at(s.Ctim), BirthtimeMs: min(at(s.Mtim), at(s.Ctim)),
	}, err
}

// absolute leaves ".." and a final slash in place, since their meaning depends on what the path leads through.
func absolute(cwd, path string) string {
	if path[0] == '/' {
		return path
	}
	return cwd + "/" + path
}
