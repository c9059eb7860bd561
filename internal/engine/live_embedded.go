package engine

import (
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

type turn struct {
	started time.Time
	over    chan struct{}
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

func (e *embeddedLoop) unblock() {
	e.awaitTurn(e.session.options.Timeout / 2)
	// An interrupted async function is rejected, and so says where it was, only in the turn after.
	ctx, cancel := context.WithTimeout(e.live.lifetime, stuckAfter)
	defer cancel()
	for range 2 {
		_ = e.live.send(ctx, 0, "ping", nil)
	}
}

func (e *embeddedLoop) awaitTurn(olderThan time.Duration) {
	if current := e.turn.Load(); current != nil && time.Since(current.started) > olderThan {
		select {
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
		e.vm.Interrupt()
		select {
		case <-current.over:
		case <-watch.C:
			interruptedFor += interruptInterval
		}
	}
	e.session.abandoned.Store(true)
	e.live.end(timeLimit(e.session.options.Timeout))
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
		if completed := e.enter("__openclawLiveTurn"); !completed {
			timer.Reset(0)
		} else if e.nextTimer != nil {
			timer.Reset(*e.nextTimer)
		}
	}
}

// enter calls into the host script, and reports what escapes from it.
func (e *embeddedLoop) enter(function string, args ...any) (completed bool) {
	current := &turn{time.Now(), make(chan struct{})}
	e.turn.Store(current)
	err := e.guarded(func() error { return e.vm.Call(function, args...) })
	e.turn.Store(nil)
	close(current.over)
	escaped, isException := errors.AsType[*quickjs.Exception](err)
	switch {
	case e.vm.RanOutOfMemory():
		e.live.end(memoryLimit(MaxMemory))
	case e.live.lifetime.Err() != nil:
	case isException:
		e.live.report(e.session.explainSafely(&thrown{Text: escaped.Message, Stack: escaped.Stack}))
	case err != nil:
		e.live.end(err)
	}
	return err == nil
}
