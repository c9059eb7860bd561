package system

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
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

type nodeErrorKind struct {
	err           error
	code, message string
	// onWindows is the errno that Node gives there.
	onWindows int
}

// nodeErrors go from the particular to the general.
var nodeErrors = []nodeErrorKind{
	{errNotFolder, "ENOTDIR", "not a directory", -4052},
	{syscall.ENOTEMPTY, "ENOTEMPTY", "directory not empty", -4051},
	{syscall.EISDIR, "EISDIR", "illegal operation on a directory", -4068},
	{syscall.EINVAL, "EINVAL", "invalid argument", -4071},
	{syscall.ELOOP, "ELOOP", "too many symbolic links encountered", -4067},
	{syscall.EBADF, "EBADF", "bad file descriptor", -4083},
	{syscall.EMFILE, "EMFILE", "too many open files", -4066},
	{syscall.ENAMETOOLONG, "ENAMETOOLONG", "name too long", -4064},
	{syscall.EXDEV, "EXDEV", "cross-device link not permitted", -4037},
	{syscall.ENOSPC, "ENOSPC", "no space left on device", -4055},
	{syscall.EROFS, "EROFS", "read-only file system", -4043},
	{syscall.EBUSY, "EBUSY", "resource busy or locked", -4082},
	{syscall.EPERM, "EPERM", "operation not permitted", -4048},
	{fs.ErrPermission, "EACCES", "permission denied", -4092},
	{fs.ErrNotExist, "ENOENT", "no such file or directory", -4058},
	{fs.ErrExist, "EEXIST", "file already exists", -4075},
}

// nodeError gives an error Node's code and description. The host script adds the call and the path.
func nodeError(err error) error {
	if _, isOurs := errors.AsType[*bridge.Error](err); isOurs || err == nil {
		return err
	}
	err = portable(err)
	kind := nodeErrorKind{syscall.EIO, "EIO", "i/o error", -4070}
	if at := slices.IndexFunc(nodeErrors, func(known nodeErrorKind) bool { return errors.Is(err, known.err) }); at >= 0 {
		kind = nodeErrors[at]
	}
	return &bridge.Error{Code: kind.code, Message: kind.message, Fields: map[string]any{"errno": errnoOf(kind, err)}}
}
