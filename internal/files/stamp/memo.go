package stamp

import (
	"sync"
	"time"
)

// A Memo keeps what was made of files for as long as they do not change. It is safe for concurrent use.
type Memo[Value any] struct {
	entries sync.Map
}

type memoEntry[Value any] struct {
	stamp stamp
	read  func() (Value, error)
}

// Read returns what read gave for the path as it is now.
func (m *Memo[Value]) Read(path string, read func() (Value, error)) (Value, error) {
	now, current := time.Now(), of(path)
	if !current.isSettled(now) {
		return read()
	}
	fresh := &memoEntry[Value]{current, sync.OnceValues(read)}
	known, _ := m.entries.LoadOrStore(path, fresh)
	if entry := known.(*memoEntry[Value]); entry.stamp == current {
		return entry.read()
	}
	m.entries.Store(path, fresh)
	return fresh.read()
}
