package probe

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
)

// A stage is the plugins, freshly loaded, and what they do besides answering.
type stage struct {
	*host.Host
	access access
	// stateCopy is a folder to remove at the end, or "".
	stateCopy string
	mutex     sync.Mutex
	met       obstacles
	// printed is all that the plugins wrote or logged.
	printed strings.Builder
	// strays are the errors that reached no handler.
	strays []*diag.Diagnostic
	// paths are those that were read or looked for.
	paths []string
}

var strayCodes = []string{"unhandled-rejection", "uncaught-exception"}

func (r *runner) open(ctx context.Context, mode registry.Mode, allowed access) (_ *stage, err error) {
	s, options := &stage{access: allowed}, r.Load
	defer func() {
		if err != nil {
			_ = os.RemoveAll(s.stateCopy)
		}
	}()
	if allowed == isolated {
		if s.stateCopy, err = isolate(&options); err != nil {
			return nil, diag.Errorf("state-unavailable", "cannot copy the plugins' state for a probe: %v", err)
		}
	}
	options.Engine.Obstructed = func(obstacle string) { s.change(func() { s.met.current = cmp.Or(s.met.current, obstacle) }) }
	options.Progress, options.Engine.Console = nil, s
	options.Engine.Live = &engine.LiveOptions{Report: s.report}
	options.Engine.Observe = func(path string) { s.change(func() { s.paths = append(s.paths, path) }) }
	running, err := registry.Start(ctx, r.Snapshot, r.Plugins, mode, options)
	if err != nil {
		return nil, err
	}
	s.Host = host.New(running, host.Options{Report: s.report, Log: func(level, text string) { _, _ = io.WriteString(s, "["+level+"] "+text+"\n") }})
	s.Settle(ctx)
	s.change(func() { s.met = obstacles{whileLoading: s.met.current} })
	return s, nil
}

func (s *stage) Close() {
	s.Host.Close()
	_ = os.RemoveAll(s.stateCopy)
}

func (s *stage) change(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
}

func (s *stage) Write(data []byte) (count int, err error) {
	s.change(func() { count, err = s.printed.Write(data) })
	return count, err
}

func (s *stage) output() (text string) {
	s.change(func() { text = s.printed.String() })
	return text
}

func (s *stage) report(problem *diag.Diagnostic) {
	if slices.Contains(strayCodes, problem.Code) {
		s.change(func() { s.strays = append(s.strays, problem) })
	}
}

// takeStray returns the first stray error since it was last asked.
func (s *stage) takeStray(ctx context.Context) (first *diag.Diagnostic) {
	s.Settle(ctx)
	s.change(func() {
		if len(s.strays) > 0 {
			first, s.strays = s.strays[0], nil
		}
	})
	return first
}

// standIns names what the plugins used without getting the real thing.
func (s *stage) standIns() (names []string) {
	for _, plugin := range s.Alive() {
		names = append(names, plugin.Session.Evidence().StandIns...)
	}
	return names
}

// start brings the plugins to where they are once a gateway has started, but leaves a subject that is a handler of
// gateway_start to its probe. What fails here is reported by the probes of services and hooks.
func (s *stage) start(ctx context.Context, subject *registry.Registration) (stop func()) {
	services := s.StartServices(ctx, host.Surroundings{Port: samplePort})
	s.fireAllBut(ctx, "gateway_start", subject)
	return func() {
		ctx := context.WithoutCancel(ctx)
		s.fireAllBut(ctx, "gateway_stop", subject)
		s.StopServices(ctx, services)
		s.Dispose(ctx)
	}
}

func (s *stage) fireAllBut(ctx context.Context, hook string, subject *registry.Registration) {
	for _, handler := range s.Of("on") {
		if handler != subject && handler.Names[0] == hook {
			firing, _ := s.SampleFiring(hook, nil, nil)
			firing.Only, firing.Scope = handler, ctx
			s.Fire(ctx, firing)
		}
	}
}
