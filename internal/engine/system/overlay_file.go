package system

import (
	"bytes"
	"errors"
	"io"
	"os"
	"syscall"
	"time"
)

// readTimeout ends a read of the few regular files that wait for data, as some in /proc do.
const readTimeout = 2 * time.Second

// An overlayFile holds no real descriptor, so a plugin that forgets to close it leaks none.
type overlayFile struct {
	*node
	overlay *overlay
}

func (o *overlay) Open(path string, how opening) (file, error) {
	p, err := o.locate(path, !how.NoFollow && !how.Exclusive)
	switch {
	case err != nil:
	case p.node == nil && how.Create:
		p.node = o.create(typeRegular | how.Permissions&permissionBits)
		err = o.put(p, p.node)
	case p.node == nil:
		err = syscall.ENOENT
	case how.Create && how.Exclusive:
		err = syscall.EEXIST
	case p.is(typeSymlink):
		err = syscall.ELOOP
	case p.is(typeDirectory):
		if how.Write {
			err = syscall.EISDIR
		}
	case how.Directory:
		err = errNotFolder
	case p.path == os.DevNull || !p.is(typeRegular) && !how.Read:
		p.node = o.create(typeRegular)
	// Even opening a device or a pipe can block, or have an effect.
	case !p.is(typeRegular):
		err = errSpecialFile(path)
	}
	if err != nil {
		return nil, err
	}
	f := overlayFile{p.node, o}
	if how.Truncate && how.Write {
		return f, f.Truncate(0)
	}
	return f, nil
}

func (f overlayFile) Close() error { return nil }

func (f overlayFile) Stat() (status, error) { return f.status, nil }

func (f overlayFile) ReadAt(into []byte, offset int64) (int, error) {
	if f.is(typeDirectory) {
		return 0, syscall.EISDIR
	}
	if f.disk == "" {
		return bytes.NewReader(f.data).ReadAt(into, offset)
	}
	// Without O_NONBLOCK, a pipe that has taken the file's place would block this.
	onDisk, err := os.OpenFile(f.disk, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return 0, err
	}
	defer func() { _ = onDisk.Close() }()
	_ = onDisk.SetReadDeadline(time.Now().Add(readTimeout))
	if _, err := onDisk.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	count, err := io.ReadFull(onDisk, into)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return count, err
}

func (f overlayFile) WriteAt(data []byte, offset int64) (int, error) {
	if err := f.Truncate(max(f.Size, offset+int64(len(data)))); err != nil {
		return 0, err
	}
	return copy(f.data[offset:], data), nil
}

// Truncate also moves the content into memory.
func (f overlayFile) Truncate(size int64) error {
	if size < 0 {
		return syscall.EINVAL
	}
	growth := size - int64(len(f.data))
	if err := f.overlay.reserve(growth); err != nil {
		return err
	}
	switch {
	case f.disk != "":
		content := make([]byte, size)
		if _, err := f.ReadAt(content, 0); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		f.data, f.disk = content, ""
	case growth < 0:
		f.data = bytes.Clone(f.data[:size])
	default:
		f.data = append(f.data, make([]byte, growth)...)
	}
	f.Size = size
	f.touch()
	return nil
}
