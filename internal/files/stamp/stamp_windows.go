package stamp

import (
	"os"
	"syscall"
)

// of goes by when a file was made or written, since a package manager sets only the second.
func of(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	created, modified := info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds(), info.ModTime().UnixNano()
	return stamp{Size: uint64(info.Size()), Modified: modified, Changed: max(created, modified), IsFile: info.Mode().IsRegular()}
}
