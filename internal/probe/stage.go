package probe

import (
	"cmp"
	"context"
	"io"
	"strings"
	"sync"

	"openclaw/internal/host"
	"openclaw/internal/host/registry"
)

// A stage is a fresh host, and what its plugins print, read and are refused.
type stage struct {
	*host.Host
	access access
	mutex  sync.Mutex
	met    obstacles
	// printed is all that the plugins wrote or logged.
	printed strings.Builder
	// paths are those that were read or looked for.
	paths []string
}

func (r *runner) open(ctx context.Context, mode registry.Mode, allowed access) (s *stage, err error) {
	s = &stage{access: allowed}
	watched := *r.Project
	watched.Engine.Console = s
	watched.Engine.Obstructed = func(obstacle string) { s.change(func() { s.met.current = cmp.Or(s.met.current, obstacle) }) }
	watched.Engine.Observe = func(path string) { s.change(func() { s.paths = append(s.paths, path) }) }
	s.Host, err = host.Start(ctx, &watched, host.Options{
		Mode: mode, StateDir: r.StateDir, Isolate: allowed == isolated, Guess: r.guess,
		Log: func(level, text string) { _, _ = io.WriteString(s, "["+level+"] "+text+"\n") },
	})
	if err != nil {
		return nil, err
	}
	s.Settle(ctx)
	s.change(func() { s.met = obstacles{whileLoading: s.met.current} })
	return s, nil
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

// standIns names what the plugins used without getting the real thing.
func (s *stage) standIns() []string {
	if _, evidence := s.Approximation(); evidence != nil {
		return evidence.StandIns
	}
	return nil
}

// start leaves a subject that handles gateway_start or gateway_stop to its probe. What fails here is reported by other probes.
func (s *stage) start(ctx context.Context, subject *registry.Registration) (stop func()) {
	s.StartUp(ctx, host.Startup{Except: subject})
	return func() { s.ShutDown(context.WithoutCancel(ctx), host.Stopping) }
}

// An access is what a stage's plugins may touch.
type access int

const (
	// isolated allows no network, no other program, and no change outside a scratch folder.
	isolated access = iota
	// realAccess is for what the author has written or asked for.
	realAccess
)

func (r *runner) accessFor(p *probe) access {
	if p.spends && r.Providers || p.sends && r.Cases.input("channelTarget") != nil {
		return realAccess
	}
	return isolated
}
