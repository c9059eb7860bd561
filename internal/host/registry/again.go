package registry

import (
	"context"
	"sync/atomic"

	"openclaw/internal/diag"
	"openclaw/internal/engine/bridge"
)

// Again evaluates the wanted plugins' own modules once more and registers them in another mode. Each copy lives in
// the runtime of the first, so the two share globalThis and no module variable, as on the host.
func (r *Running) Again(ctx context.Context, mode Mode, wanted func(*Loaded) bool) (copies []*Loaded) {
	judge := newRegistry()
	for _, first := range r.Alive() {
		if !wanted(first) {
			continue
		}
		options := r.options
		options.first = first
		recorded, err := record(ctx, r.Snapshot, &first.Plugin, mode, options)
		if err != nil {
			recorded.failure = &loadFailure{PhaseLoad, diag.From(err, "plugin-threw")}
		}
		copies = append(copies, judge.add(recorded))
	}
	return copies
}

// A switchboard passes a runtime's calls to the recorder of its latest copy.
type switchboard struct {
	current atomic.Pointer[bridge.Handlers]
}

// connect returns handlers that follow later calls of connect.
func (s *switchboard) connect(handlers bridge.Handlers) bridge.Handlers {
	s.current.Store(&handlers)
	following := bridge.Handlers{}
	for name := range handlers {
		following[name] = func(request []byte) (any, error) { return (*s.current.Load())[name](request) }
	}
	return following
}
