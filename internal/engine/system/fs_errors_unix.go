//go:build unix

package system

import (
	"errors"
	"syscall"
)

// The errors of operations that want a folder and get a file, or the reverse.
var errNotFolder, errRemoveFileAsFolder, errUnlinkFolder error = syscall.ENOTDIR, syscall.ENOTDIR, syscall.EISDIR

// portable returns the error of nodeErrors that err stands for.
func portable(err error) error { return err }

func errnoOf(known nodeErrorKind, err error) int {
	if number, isErrno := errors.AsType[syscall.Errno](known.err); isErrno {
		return -int(number)
	}
	number, _ := errors.AsType[syscall.Errno](err)
	return -int(number)
}
