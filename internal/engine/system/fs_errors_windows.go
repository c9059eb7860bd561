package system

import (
	"errors"
	"io/fs"
	"syscall"

	"golang.org/x/sys/windows"
)

// The errors of operations that want a folder and get a file, or the reverse. Go's ENOTDIR is Windows's "path not
// found", for which Node says ENOENT, so it cannot serve.
var errNotFolder, errRemoveFileAsFolder, errUnlinkFolder error = errors.New("not a directory"), syscall.ENOENT, syscall.EPERM

// windowsErrors has the errors that Node names otherwise than Go does.
var windowsErrors = map[syscall.Errno]error{
	windows.ERROR_ACCESS_DENIED:         syscall.EPERM,
	windows.ERROR_PRIVILEGE_NOT_HELD:    syscall.EPERM,
	windows.ERROR_NOACCESS:              fs.ErrPermission,
	windows.ERROR_CANT_ACCESS_FILE:      fs.ErrPermission,
	windows.ERROR_DIRECTORY:             fs.ErrNotExist,
	windows.ERROR_INVALID_NAME:          fs.ErrNotExist,
	windows.ERROR_INVALID_DRIVE:         fs.ErrNotExist,
	windows.ERROR_BAD_PATHNAME:          fs.ErrNotExist,
	windows.ERROR_DIR_NOT_EMPTY:         syscall.ENOTEMPTY,
	windows.ERROR_INVALID_FUNCTION:      syscall.EISDIR,
	windows.ERROR_INVALID_PARAMETER:     syscall.EINVAL,
	windows.ERROR_NOT_A_REPARSE_POINT:   syscall.EINVAL,
	windows.ERROR_INVALID_HANDLE:        syscall.EBADF,
	windows.ERROR_CANT_RESOLVE_FILENAME: syscall.ELOOP,
	windows.ERROR_TOO_MANY_OPEN_FILES:   syscall.EMFILE,
	windows.ERROR_FILENAME_EXCED_RANGE:  syscall.ENAMETOOLONG,
	windows.ERROR_NOT_SAME_DEVICE:       syscall.EXDEV,
	windows.ERROR_DISK_FULL:             syscall.ENOSPC,
	windows.ERROR_HANDLE_DISK_FULL:      syscall.ENOSPC,
	windows.ERROR_WRITE_PROTECT:         syscall.EROFS,
	windows.ERROR_SHARING_VIOLATION:     syscall.EBUSY,
	windows.ERROR_LOCK_VIOLATION:        syscall.EBUSY,
}

// portable returns the error of nodeErrors that err stands for.
func portable(err error) error {
	if number, _ := errors.AsType[syscall.Errno](err); windowsErrors[number] != nil {
		return windowsErrors[number]
	}
	return err
}

func errnoOf(known nodeErrorKind, _ error) int { return known.onWindows }
