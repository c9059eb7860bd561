//go:build unix

package discover

import (
	"io/fs"
	"syscall"
)

func ownerOf(info fs.FileInfo) (uid int, known bool) {
	return int(info.Sys().(*syscall.Stat_t).Uid), true
}

func hardLinks(info fs.FileInfo) int {
	return int(info.Sys().(*syscall.Stat_t).Nlink)
}
