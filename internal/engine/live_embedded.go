package engine

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"openclaw/internal/engine/quickjs"
)

// embeddedLoop keeps QuickJS running. Code that holds it for the whole time limit is interrupted, and the rest goes on.
type embeddedLoop struct {
	*embedded
	live  *live
	inbox chan string
	// turn is the stretch of synchronous work that is under way, or nil.
	turn atomic.Pointer[turn]
}

// timerTurn is the function of the host script that runs the next timer.
const timerTurn = "__openclawLiveTurn"

type turn struct {
	started time.Time
	over    chan struct{}
	// isEnding is set while the promise jobs of an interrupted turn are ended.
	isEnding bool
}

func (e *embedded) loop(l *live) loop {
	return &embeddedLoop{embedded: e, live: l, inbox: make(chan string)}
}

func (e *embeddedLoop) send(ctx context.Context, message string) error {
	select {
	case e.inbox <- message:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-e.live.lifetime.Done():
		return e.live.ending()
	}
}

func (e *embeddedLoop) unblock(ctx context.Context) {
	e.awaitTurn(ctx, e.session.options.Timeout/2)
	// What became due meanwhile gets its turn.
	ctx, cancel := context.WithTimeout(ctx, stuckAfter)
	defer cancel()
	for range 2 {
		_ = e.live.send(ctx, 0, "ping", nil)
	}
}

func (e *embeddedLoop) awaitTurn(ctx context.Context, olderThan time.Duration) {
	if current := e.turn.Load(); current != nil && (current.isEnding || time.Since(current.started) > olderThan) {
		select {
		case <-ctx.Done():
		case <-current.over:
		case <-e.live.lifetime.Done():
		}
	}
}

// run watches the goroutine that owns the VM.
func (e *embeddedLoop) run() {
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		e.serve()
	}()
	watch := time.NewTicker(interruptInterval)
	defer watch.Stop()
	ending := e.live.lifetime.Done()
	for interruptedFor := time.Duration(0); interruptedFor <= e.patience(); {
		select {
		case <-finished:
			return
		case <-ending:
			ending = nil
		case <-watch.C:
		}
		current := e.turn.Load()
		if current == nil || ending != nil && time.Since(current.started) < e.session.options.Timeout && !e.vm.RanOutOfMemory() {
			interruptedFor = 0
			continue
		}
		// A refused allocation has thrown already, and an interrupt at once would cut short the report of where.
		if isReporting := e.vm.RanOutOfMemory() && !e.live.exhausted.Swap(true); !isReporting {
			e.vm.Interrupt()
		}
		select {
		case <-current.over:
		case <-watch.C:
			interruptedFor += interruptInterval
		}
	}
	e.session.abandoned.Store(true)
	e.live.end(e.live.passedLimit())
}

func (e *embeddedLoop) serve() {
	if err := e.guarded(e.boot); err != nil {
		e.live.end(err)
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for e.live.lifetime.Err() == nil {
		select {
		case message := <-e.inbox:
			e.enter("__openclawBegin", message)
		case <-timer.C:
		case <-e.live.lifetime.Done():
			return
		}
		e.nextTimer = nil
		if completed := e.enter(timerTurn); !completed {
			timer.Reset(0)
		} else if e.nextTimer != nil {
			timer.Reset(*e.nextTimer)
		}
	}
}

// enter calls into the host script, and reports what escapes from it.
func (e *embeddedLoop) enter(function string, args ...string) (completed bool) {
	current := &turn{started: time.Now(), over: make(chan struct{})}
	runaways := e.live.runaways.Load()
	e.turn.Store(current)
	err := e.guarded(func() error { return e.vm.Call(function, args...) })
	wasInterrupted := e.vm.Interrupted()
	if wasInterrupted && e.live.lifetime.Err() == nil {
		e.turn.Store(&turn{started: time.Now(), over: current.over, isEnding: true})
		err = cmp.Or(e.guarded(func() error { return e.endRunaway(function) }), err)
	}
	e.turn.Store(nil)
	close(current.over)
	escaped, isException := errors.AsType[*quickjs.Exception](err)
	switch {
	case e.vm.RanOutOfMemory():
		e.live.end(memoryLimit(MaxMemory))
	case e.live.lifetime.Err() != nil:
	case isException && wasInterrupted && e.live.runaways.Load() > runaways:
		// The call that ran away has failed with it.
	case isException:
		e.live.report(e.session.explainSafely(&thrown{Text: escaped.Message, Stack: escaped.Stack}))
	case err != nil:
		e.live.end(err)
	}
	return err == nil
}

// endRunaway removes what would start the interrupted code again.
func (e *embeddedLoop) endRunaway(entered string) error {
	e.vm.EndJobs("__openclawForgetTicks")
	if entered == timerTurn {
		return e.vm.Call("__openclawStopLastTimer")
	}
	return nil
}
