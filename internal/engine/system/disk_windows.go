package system

import (
	"io/fs"
	"os"
	"path/filepath"
)

func lstat(path string) (status, error) { return statusBy(os.Lstat, path) }

func stat(path string) (status, error) { return statusBy(os.Stat, path) }

func fstat(opened *os.File) (status, error) {
	return statusBy(func(string) (fs.FileInfo, error) { return opened.Stat() }, opened.Name())
}

func unlink(path string) error {
	if s, _ := lstat(path); s.is(typeDirectory) {
		return errUnlinkFolder
	}
	return os.Remove(path)
}

func rename(from, to string) error { return os.Rename(from, to) }

func statusBy(ask func(string) (fs.FileInfo, error), path string) (status, error) {
	info, err := ask(path)
	if err != nil {
		return status{}, err
	}
	mode := uint32(info.Mode().Perm())
	switch {
	case info.Mode().IsRegular():
		mode |= typeRegular
	case info.Mode()&fs.ModeSymlink != 0 && isLink(path):
		mode |= typeSymlink
	case info.IsDir():
		mode |= typeDirectory
	case info.Mode()&fs.ModeIrregular != 0:
		mode |= typeRegular
	}
	at := milliseconds(info.ModTime())
	return status{Mode: mode, Nlink: 1, Blksize: 4096, Size: info.Size(), AtimeMs: at, MtimeMs: at, CtimeMs: at, BirthtimeMs: at}, nil
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

func absolute(cwd, path string) string {
	switch {
	case filepath.VolumeName(path) != "":
		return filepath.Clean(path)
	case os.IsPathSeparator(path[0]):
		return filepath.Clean(filepath.VolumeName(cwd) + path)
	}
	return filepath.Join(cwd, path)
}
