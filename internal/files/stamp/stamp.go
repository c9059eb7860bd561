// Package stamp tells whether files have changed, without reading them.
package stamp

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
	"time"
)

// A stamp is what the file system says of a path. It is zero if nothing is there.
type stamp struct {
	Device, Inode, Size uint64
	// Modified and Changed are in nanoseconds. No program can set the second.
	Modified, Changed int64
	IsFile            bool
}

// A List holds the stamps of some paths, each as it was first seen.
type List struct {
	paths  []string
	stamps []stamp
	known  map[string]bool
}

// Add stamps a path. Call it before the path is read.
func (l *List) Add(path string) {
	if l.known == nil {
		l.known = map[string]bool{}
	}
	if !l.known[path] {
		l.known[path], l.paths, l.stamps = true, append(l.paths, path), append(l.stamps, of(path))
	}
}

// Paths yields each path, and whether it was a file.
func (l *List) Paths() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for i, path := range l.paths {
			if !yield(path, l.stamps[i].IsFile) {
				return
			}
		}
	}
}

// AreCurrent reports whether every path is as it was.
func (l *List) AreCurrent() bool {
	for i, path := range l.paths {
		if of(path) != l.stamps[i] {
			return false
		}
	}
	return true
}

// SettledAt reports whether no path was changed so shortly before a time that a further change could keep its stamp.
func (l *List) SettledAt(began time.Time) bool {
	return !slices.ContainsFunc(l.stamps, func(s stamp) bool { return !s.isSettled(began) })
}

// isSettled allows for a tick of the kernel's clock, or for a file system that keeps only whole seconds.
func (s stamp) isSettled(at time.Time) bool {
	tick := 20 * time.Millisecond
	if s.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	return at.Sub(time.Unix(0, s.Changed)) >= tick
}

// Encode returns the list as bytes, which other data may follow.
func (l *List) Encode() []byte {
	encoded := binary.AppendUvarint(nil, uint64(len(l.paths)))
	for i, path := range l.paths {
		encoded, _ = binary.Append(append(append(encoded, path...), 0), binary.LittleEndian, &l.stamps[i])
	}
	return encoded
}

// Decode reads what Encode wrote, and returns the data after it.
func Decode(data []byte) (l List, rest []byte, ok bool) {
	count, size := binary.Uvarint(data)
	if size <= 0 {
		return l, nil, false
	}
	rest = data[size:]
	for range count {
		var s stamp
		path, after, _ := bytes.Cut(rest, []byte{0})
		size, err := binary.Decode(after, binary.LittleEndian, &s)
		if err != nil {
			return l, nil, false
		}
		l.paths, l.stamps, rest = append(l.paths, string(path)), append(l.stamps, s), after[size:]
	}
	return l, rest, true
}
