package engine

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"openclaw/internal/diag"
)

// LiveOptions make a session live: its event loop runs until Close, it takes many calls at once, and only Options.Confinement limits what it can do.
type LiveOptions struct {
	// Report is told of what goes wrong outside any call, such as a rejection that nothing handles. It must not call the session.
	Report func(*diag.Diagnostic)
	// Services are the functions that the host script can call by name.
	Services map[string]Service
}

// A loop is an engine that keeps running.
type loop interface {
	// run drives the engine until the session has ended.
	run()
	// send returns once the host script has taken a message.
	send(ctx context.Context, message string) error
	// unblock returns once the engine is not stuck in synchronous code, or the session or ctx has ended.
	unblock(ctx context.Context)
}

// errClosed ends a live session in which nothing went wrong.
var errClosed = errors.New("the plugin has been unloaded")

type live struct {
	session *Session
	loop    loop
	// lifetime ends with the reason why the session cannot go on.
	lifetime  context.Context
	end       context.CancelCauseFunc
	stopped   chan struct{}
	pending   numbered[chan *outcome]
	callbacks numbered[*scopedCallback]
	tasks     sync.Map
	// invoked is set once loading is over.
	invoked atomic.Bool
	// exhausted is set before a script is interrupted for its memory, and not for its time.
	exhausted atomic.Bool
	// runaways counts the calls that have failed because they were interrupted.
	runaways atomic.Int64
}

func newLive(s *Session) *live {
	l := &live{session: s, stopped: make(chan struct{})}
	l.lifetime, l.end = context.WithCancelCause(context.Background())
	return l
}

func (l *live) start(running loop) {
	l.loop = running
	go func() {
		defer close(l.stopped)
		running.run()
	}()
}

type takenKey struct{}

// WhenTaken returns a context under which a live call says when it is in line, so that a later one cannot overtake it.
func WhenTaken(ctx context.Context, taken func()) context.Context {
	return context.WithValue(ctx, takenKey{}, taken)
}

func (l *live) call(ctx context.Context, operation string, request any) (*outcome, error) {
	settled := make(chan *outcome, 1)
	id := l.pending.add(settled)
	defer l.pending.remove(id)
	if err := l.send(ctx, id, operation, request); err != nil {
		return nil, err
	}
	if taken, wanted := ctx.Value(takenKey{}).(func()); wanted {
		taken()
	}
	return l.await(ctx, settled)
}

// await starts the time limit again when another call has used it up by holding the engine.
func (l *live) await(ctx context.Context, settled chan *outcome) (*outcome, error) {
	for {
		runaways := l.runaways.Load()
		select {
		case o := <-settled:
			return o, nil
		case <-ctx.Done():
		case <-l.lifetime.Done():
		case <-time.After(l.session.options.Timeout):
			l.loop.unblock(ctx)
		}
		switch {
		case len(settled) > 0:
			return <-settled, nil
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case l.lifetime.Err() != nil:
			return nil, l.ending()
		case l.runaways.Load() == runaways:
			return nil, l.passedLimit()
		}
	}
}

// passedLimit is the reason for an interrupt.
func (l *live) passedLimit() *diag.Diagnostic {
	if l.exhausted.Load() {
		return memoryLimit(MaxMemory)
	}
	return timeLimit(l.session.options.Timeout)
}

// notify starts an operation and does not wait for it. It may be used from a handler.
func (l *live) notify(operation string, request any) {
	go func() { _ = l.send(l.lifetime, 0, operation, request) }()
}

func (l *live) send(ctx context.Context, id int, operation string, request any) error {
	message, err := json.Marshal(map[string]any{"id": id, "operation": operation, "request": request})
	if err != nil {
		return err
	}
	return l.loop.send(ctx, string(message))
}

// settle runs as a handler, with the session locked.
func (l *live) settle(o *outcome) (any, error) {
	if settled, waiting := l.pending.remove(o.ID); waiting {
		if o.Thrown != nil && o.Thrown.Text == interruption {
			l.runaways.Add(1)
		}
		settled <- o
	} else if o.Thrown != nil && !o.Thrown.isAbort() && !o.Thrown.Delivered {
		l.report(l.session.explain(o.Thrown))
	}
	return nil, nil
}

// exiting fails the call that is under way, even if the plugin catches the error or is in a timer.
// Among several, only the error's own way out can tell whose it is.
func (l *live) exiting(exit *thrown) (delivered bool, err error) {
	if !l.invoked.Load() {
		return false, nil
	}
	settled, delivered := l.pending.removeOnly()
	if delivered {
		settled <- &outcome{Thrown: exit}
	}
	return delivered, nil
}

func (l *live) report(problem *diag.Diagnostic) {
	// Closing interrupts whatever is running, which is no fault of the plugin.
	if report := l.session.options.Live.Report; report != nil && !errors.Is(context.Cause(l.lifetime), errClosed) {
		report(problem)
	}
}

// ending returns a copy of a diagnostic, since every caller may add to its own.
func (l *live) ending() error {
	cause := context.Cause(l.lifetime)
	if problem, ok := errors.AsType[*diag.Diagnostic](cause); ok {
		return new(*problem)
	}
	return cause
}

func (l *live) close() {
	l.end(errClosed)
	<-l.stopped
}

// Ended is closed when a live session can take no more calls: after Close, or once its code has run out of memory or
// could not be stopped. Err then says why.
func (s *Session) Ended() <-chan struct{} {
	return s.live.lifetime.Done()
}

// Err is nil while a live session runs.
func (s *Session) Err() error {
	return s.live.ending()
}

// numbered holds values under numbers that are never reused, counting from 1.
type numbered[Value any] struct {
	mutex  sync.Mutex
	last   int
	values map[int]Value
}

func (n *numbered[Value]) add(value Value) int {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.values == nil {
		n.values = map[int]Value{}
	}
	n.last++
	n.values[n.last] = value
	return n.last
}

func (n *numbered[Value]) get(number int) (Value, bool) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	value, found := n.values[number]
	return value, found
}

func (n *numbered[Value]) remove(number int) (Value, bool) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	value, found := n.values[number]
	delete(n.values, number)
	return value, found
}

// removeOnly removes a value if there is no other.
func (n *numbered[Value]) removeOnly() (only Value, found bool) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if found = len(n.values) == 1; found {
		for _, only = range n.values {
			clear(n.values)
		}
	}
	return only, found
}
