//go:build unix

package system

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func lstat(path string) (status, error) { return statusBy(unix.Lstat, path) }

func stat(path string) (status, error) { return statusBy(unix.Stat, path) }

func fstat(opened *os.File) (status, error) { return statusBy(unix.Fstat, int(opened.Fd())) }

func unlink(path string) error { return unix.Unlink(path) }

// rename replaces an empty folder, which os.Rename refuses.
func rename(from, to string) error { return unix.Rename(from, to) }

//nolint:unconvert // The fields' types differ between systems.
func statusBy[File any](ask func(File, *unix.Stat_t) error, file File) (status, error) {
	var s unix.Stat_t
	err := ask(file, &s)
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
