package engine

import (
	"context"
	"errors"
	"os"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine/bridge"
	"openclaw/internal/engine/quickjs"
)

const (
	watchInterval = 10 * time.Millisecond
	// interruptInterval repeats an interrupt that the VM forgot or the plugin swallowed, leaving time to report the first.
	interruptInterval = 20 * watchInterval
	// stuckAfter is how long an interrupted script may take to stop. Some built-in functions never look.
	stuckAfter = time.Second
	// unwindingTime is for a script that ran out of memory, which frees all of it before it can say where.
	unwindingTime = 15 * time.Second
)

// embedded runs the host script on QuickJS, under the limits.
type embedded struct {
	session *Session
	vm      *quickjs.VM
	booted  bool
	// watch, if set, is told each operation that the host script asks for.
	watch func(operation string)
	// nextTimer is the wait that the host script asked for, or nil when it has nothing left to run.
	nextTimer *time.Duration
	// failingStack is sent ahead of the outcome, which a limit may keep from arriving.
	failingStack string
}

func startEmbedded(s *Session) (e *embedded, err error) {
	e = &embedded{session: s}
	s.handlers["intl.install"] = func([]byte) (any, error) { return nil, e.vm.InstallIntl() }
	s.handlers["awaits.watch"] = func([]byte) (any, error) { e.vm.WatchAwaits(); return nil, nil }
	s.handlers["module.compile"] = bridge.Handle(e.compile)
	s.handlers["failing"] = bridge.Handle(func(stack string) (any, error) { e.failingStack = stack; return nil, nil })
	s.handlers["wait"] = bridge.Handle(func(milliseconds float64) (any, error) {
		e.nextTimer = new(time.Duration(milliseconds * float64(time.Millisecond)))
		return nil, nil
	})
	e.vm, err = quickjs.New(quickjs.Config{
		Call: func(operation string, request []byte) []byte {
			if e.watch != nil {
				e.watch(operation)
			}
			return s.serve(operation, request)
		},
		Bytecode: func(file string) ([]byte, error) {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			return e.bytecode(file)
		},
		MaxMemory:    MaxMemory,
		MaxCallDepth: MaxCallDepth,
	})
	return e, err
}

func (e *embedded) bytecode(file string) ([]byte, error) {
	m, err := e.session.loader.Module(file)
	if err != nil {
		return nil, err
	}
	return e.session.loader.Bytecode(m, e.vm.Compile)
}

// compile reports the syntax errors that esbuild leaves to the engine, such as those in regular expressions.
// It answers whether the module needs matches remembered.
func (e *embedded) compile(file string) (any, error) {
	_, err := e.bytecode(file)
	if refused, ok := errors.AsType[*quickjs.Exception](err); ok {
		return nil, e.session.refuseSyntax(refused.Message, refused.Stack)
	}
	if err == nil {
		e.session.noteLink(linkStep{Action: compileStep, File: file}, "")
	}
	return err == nil && e.session.loader.Loaded(file).ReadsLastMatch(), err
}

// call returns once the host script has settled the operation, or a limit is passed.
func (e *embedded) call(ctx context.Context, operation, request string) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	deadline := time.AfterFunc(e.session.options.Timeout, func() { stop(timeLimit(e.session.options.Timeout)) })
	defer deadline.Stop()
	done := make(chan error, 1)
	e.failingStack = ""
	go func() { done <- e.guarded(func() error { return e.runUntilSettled(ctx, operation, request) }) }()

	watch := time.NewTicker(watchInterval)
	defer watch.Stop()
	for interruptedFor := time.Duration(0); interruptedFor < e.patience(); {
		select {
		case err := <-done:
			if e.vm.RanOutOfMemory() {
				stop(memoryLimit(MaxMemory))
			}
			return e.explain(err, context.Cause(ctx))
		case <-watch.C:
			if e.vm.RanOutOfMemory() {
				stop(memoryLimit(MaxMemory))
			}
			if ctx.Err() != nil {
				// A refused allocation has thrown already, and an interrupt would cut short the report of where.
				isReporting := interruptedFor == 0 && e.vm.RanOutOfMemory()
				if interruptedFor%interruptInterval == 0 && !isReporting {
					e.vm.Interrupt()
				}
				interruptedFor += watchInterval
			}
		}
	}
	e.session.abandoned.Store(true)
	return context.Cause(ctx)
}

func (s *Session) isInterrupted() bool {
	e, isEmbedded := s.runtime.(*embedded)
	return isEmbedded && e.vm.Interrupted()
}

func (e *embedded) patience() time.Duration {
	if e.vm.RanOutOfMemory() {
		return unwindingTime
	}
	return stuckAfter
}

func (e *embedded) guarded(run func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = diag.Errorf("engine-fault", "the JavaScript engine failed: %v", r)
		}
	}()
	growStack(false)
	return run()
}

// growStack gives the goroutine at once the stack that the engine's large frames would make it double up to, copying each time.
//
//go:noinline
func growStack(never bool) (unused byte) {
	if never {
		var frame [96 << 10]byte
		return growStack(frame[len(os.Args)] == 0)
	}
	return 0
}

func (e *embedded) runUntilSettled(ctx context.Context, operation, request string) (err error) {
	if err := e.boot(); err != nil {
		return err
	}
	for err = e.vm.Call("__openclawStart", operation, request); err == nil && e.session.outcome == nil; {
		e.nextTimer = nil
		if err = e.vm.Call("__openclawTurn"); err != nil || e.session.outcome != nil {
			break
		}
		if e.nextTimer == nil {
			return neverSettled()
		}
		select {
		case <-time.After(*e.nextTimer):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return err
}

// explain turns an error that escaped the host script into a diagnostic. A passed limit outranks any outcome,
// since an async function turns the interrupt into a rejection, which a plugin can ignore.
func (e *embedded) explain(err, cause error) error {
	escaped, isException := errors.AsType[*quickjs.Exception](err)
	if limit, isLimit := errors.AsType[*diag.Diagnostic](cause); isLimit {
		if isException && e.failingStack == "" {
			e.failingStack = escaped.Stack
		}
		if limit.Code == "time-limit" {
			limit.Position = e.session.locateInterrupt(e.failingStack)
		} else {
			limit.Position = e.session.locate(e.failingStack)
		}
	}
	switch {
	case cause != nil:
		return cause
	case isException:
		return e.session.explain(&thrown{Text: escaped.Message, Stack: escaped.Stack})
	}
	return err
}

func (e *embedded) close() {
	e.vm.Close()
}
