//go:build unix

package stamp

import "golang.org/x/sys/unix"

func of(path string) stamp {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil {
		return stamp{}
	}
	//nolint:unconvert // The type of Dev differs between systems.
	return stamp{uint64(info.Dev), info.Ino, uint64(info.Size), info.Mtim.Nano(), info.Ctim.Nano(), info.Mode&unix.S_IFMT == unix.S_IFREG}
}
