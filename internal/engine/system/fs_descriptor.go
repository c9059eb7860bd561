package system

import (
	"bytes"
	"io"
	"syscall"
	"unicode/utf8"
)

// firstDescriptor follows the three standard streams, which the host script serves.
const firstDescriptor = 3

type descriptor struct {
	file
	path     string
	how      opening
	position int64
}

func (f *files) open(r fsRequest) (any, error) {
	if len(f.descriptors) >= maxDescriptors {
		return nil, syscall.EMFILE
	}
	opened, err := f.Open(*r.Path, r.Opening)
	if err != nil {
		return nil, err
	}
	fd := firstDescriptor
	for f.descriptors[fd] != nil {
		fd++
	}
	f.descriptors[fd] = &descriptor{file: opened, path: *r.Path, how: r.Opening}
	return fd, nil
}

func (f *files) close(d *descriptor, r fsRequest) (any, error) {
	delete(f.descriptors, r.FD)
	return nil, d.Close()
}

func (f *files) onDescriptor(operation func(*descriptor, fsRequest) (any, error)) func(fsRequest) (any, error) {
	return func(r fsRequest) (any, error) {
		d := f.descriptors[r.FD]
		if d == nil {
			return nil, syscall.EBADF
		}
		return operation(d, r)
	}
}

// cursor returns the position that a read or write starts at and moves.
func (d *descriptor) cursor(r fsRequest) *int64 {
	if r.Position != nil && *r.Position >= 0 {
		return r.Position
	}
	return &d.position
}

func (d *descriptor) readUpTo(length int64, cursor *int64) ([]byte, error) {
	if !d.how.Read {
		return nil, syscall.EBADF
	}
	s, err := d.Stat()
	if err != nil {
		return nil, err
	}
	if s.is(typeDirectory) {
		return nil, syscall.EISDIR
	}
	// The size is only a hint: files in /proc claim to be empty.
	data := bytes.NewBuffer(make([]byte, 0, max(0, min(length, s.Size-*cursor))+bytes.MinRead))
	count, err := data.ReadFrom(io.NewSectionReader(d, *cursor, max(0, length)))
	*cursor += count
	return data.Bytes(), err
}

func (d *descriptor) read(r fsRequest) (any, error) {
	data, err := d.readUpTo(min(r.Length, maxRead), d.cursor(r))
	return content{Bytes: data}, err
}

func (d *descriptor) readRest(r fsRequest) (any, error) {
	if s, _ := d.Stat(); s.Size-d.position > maxRead {
		return nil, errReadLimit(d.path)
	}
	data, err := d.readUpTo(maxRead+1, &d.position)
	switch {
	case len(data) > maxRead:
		return nil, errReadLimit(d.path)
	case r.AsText && utf8.Valid(data):
		return content{Text: new(string(data))}, err
	}
	return content{Bytes: data}, err
}

func (d *descriptor) write(r fsRequest) (any, error) {
	if !d.how.Write {
		return nil, syscall.EBADF
	}
	if r.Text != nil {
		r.Bytes = []byte(*r.Text)
	}
	cursor := d.cursor(r)
	if d.how.Append {
		s, err := d.Stat()
		if err != nil {
			return nil, err
		}
		*cursor = s.Size
	}
	count, err := d.WriteAt(r.Bytes, *cursor)
	*cursor += int64(count)
	return count, err
}

func (d *descriptor) truncate(r fsRequest) (any, error) {
	if !d.how.Write {
		return nil, syscall.EINVAL
	}
	return nil, d.Truncate(max(0, r.Length))
}
