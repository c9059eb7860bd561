package system

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"openclaw/internal/engine/bridge"
)

// The limits on a plugin's use of files. The memory behind them is outside the engine's own limit.
const (
	maxRead        = 64 << 20
	maxWritten     = 64 << 20
	maxDescriptors = 4096
)

// A limit's error has a field "finding", the code under which the host script reports it.
func limitError(code, finding, format string, args ...any) error {
	return &bridge.Error{Code: code, Message: fmt.Sprintf(format, args...), Fields: map[string]any{"finding": finding}}
}

func errWriteLimit() error {
	return limitError("ENOSPC", "write-limit", "the plugin went past the limit of %d MiB on what it writes while loading", maxWritten>>20)
}

func errReadLimit(path string) error {
	return limitError("EFBIG", "read-limit", "%s is past the limit of %d MiB on one read", path, maxRead>>20)
}

func errSpecialFile(path string) error {
	return limitError("ENOTSUP", "read-limit", "%s is a device, a pipe or a socket, and loading reads only regular files", path)
}

func errOnlyOnNode(what string) error {
	return limitError("ENOTSUP", "unsupported-builtin", "the embedded engine does not provide %s; use --engine node", what)
}

// nodeError gives an error Node's code and description. The host script adds the call and the path.
func nodeError(err error) error {
	if _, isOurs := errors.AsType[*bridge.Error](err); isOurs || err == nil {
		return err
	}
	for _, known := range []struct {
		err           error
		code, message string
	}{
		{syscall.ENOTDIR, "ENOTDIR", "not a directory"},
		{syscall.ENOTEMPTY, "ENOTEMPTY", "directory not empty"},
		{syscall.EISDIR, "EISDIR", "illegal operation on a directory"},
		{syscall.EINVAL, "EINVAL", "invalid argument"},
		{syscall.ELOOP, "ELOOP", "too many symbolic links encountered"},
		{syscall.EBADF, "EBADF", "bad file descriptor"},
		{syscall.EMFILE, "EMFILE", "too many open files"},
		{syscall.ENAMETOOLONG, "ENAMETOOLONG", "name too long"},
		{syscall.EXDEV, "EXDEV", "cross-device link not permitted"},
		{syscall.ENOSPC, "ENOSPC", "no space left on device"},
		{syscall.EROFS, "EROFS", "read-only file system"},
		{syscall.EBUSY, "EBUSY", "resource busy or locked"},
		{syscall.EPERM, "EPERM", "operation not permitted"},
		{fs.ErrPermission, "EACCES", "permission denied"},
		{fs.ErrNotExist, "ENOENT", "no such file or directory"},
		{fs.ErrExist, "EEXIST", "file already exists"},
	} {
		if errors.Is(err, known.err) {
			number, _ := errors.AsType[syscall.Errno](err)
			return &bridge.Error{Code: known.code, Message: known.message, Fields: map[string]any{"errno": -int(number)}}
		}
	}
	return &bridge.Error{Code: "EIO", Message: "i/o error", Fields: map[string]any{"errno": -int(syscall.EIO)}}
}
