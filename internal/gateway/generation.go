package gateway

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

// ErrNotLoaded comes from Load together with the plugins, whose Diagnostics say what failed.
var ErrNotLoaded = errors.New("the plugins did not load")

// A generation is one loaded set of plugins.
type generation struct {
	*host.Host
	selected []*discover.Plugin
	timeout  time.Duration
	services []*host.Service
	// work counts the requests that must finish before the services stop, and streams the responses that may outlast them.
	work, streams sync.WaitGroup
	// lifetime ends when the generation is stopped.
	lifetime context.Context
	end      context.CancelFunc
	// beyondReviving is set once loading it again has been tried.
	beyondReviving atomic.Bool
}

// Load loads plugins and lets them take over. Requests that are under way finish on the old ones, whose services then
// stop before the new ones start; requests that arrive meanwhile wait. The old ones stay, with ErrNotLoaded, if no
// plugin loaded or one that is serving no longer does. The server closes what Load returns.
func (s *Server) Load(ctx context.Context, snapshot *discover.Snapshot, plugins []*discover.Plugin) (*registry.Running, error) {
	s.swapping.Lock()
	defer s.swapping.Unlock()
	next, err := s.swap(ctx, snapshot, plugins)
	if next == nil {
		return nil, err
	}
	if err == nil {
		s.reviveOnEnd(next)
	}
	return next.Running, err
}

func (s *Server) swap(ctx context.Context, snapshot *discover.Snapshot, plugins []*discover.Plugin) (*generation, error) {
	if s.lifetime.Err() != nil {
		return nil, errClosed
	}
	options := s.options.Load
	options.Engine.Live = &engine.LiveOptions{Report: s.report}
	running, err := registry.Start(ctx, snapshot, plugins, s.options.Mode, options)
	if err != nil {
		return nil, err
	}
	h := host.New(running, host.Options{Report: s.report, Log: s.log, Cron: &s.cron})
	next := &generation{Host: h, selected: plugins, timeout: options.Engine.Timeout}
	if !next.canReplace(s.gate.peek()) {
		running.Close()
		return next, ErrNotLoaded
	}
	last := s.gate.shut()
	if last != nil {
		s.stop(last, "plugin replacement")
	}
	s.start(ctx, next, last == nil)
	return next, nil
}

func (g *generation) canReplace(last *generation) bool {
	failed := slices.DeleteFunc(slices.Clone(g.Plugins), func(plugin *registry.Loaded) bool { return plugin.Status != registry.StatusError })
	isServing := func(plugin *registry.Loaded) bool {
		return last != nil && slices.ContainsFunc(last.Alive(), func(old *registry.Loaded) bool { return old.ID == plugin.ID })
	}
	return len(failed) == 0 || len(g.Alive()) > 0 && !slices.ContainsFunc(failed, isServing)
}

func (s *Server) start(ctx context.Context, g *generation, isFirst bool) {
	g.lifetime, g.end = context.WithCancel(context.Background())
	spare := context.AfterFunc(s.lifetime, g.cutOff)
	context.AfterFunc(g.lifetime, func() { spare() })
	// The host starts nothing that another mode has registered.
	isFull := s.options.Mode == registry.Full
	if isFull {
		g.services = g.StartServices(ctx, host.Surroundings{Port: s.port, Emit: s.clients.broadcast})
	}
	s.gate.open(g)
	tell(s.options.Observer.Serving, g.Running)
	if isFull {
		s.fire(ctx, g, "gateway_start", jsonedit.NewObject().Set("port", jsonedit.NewNumber(float64(s.port))))
	}
	if isFull && isFirst {
		s.fire(ctx, g, "cron_reconciled", jsonedit.NewObject().Set("reason", jsonedit.NewString("startup")).Set("enabled", jsonedit.NewBool(true)))
	}
}

func (s *Server) fire(ctx context.Context, g *generation, hook string, event *jsonedit.Value) {
	about := g.GatewayContext()
	if about["port"] = s.port; hook == "cron_reconciled" {
		about["abortSignal"] = engine.Signal{}
	}
	g.Fire(ctx, host.Firing{Hook: hook, Event: event, Context: about, Scope: g.lifetime})
}

// stop needs no deadline, as every call into a plugin has one.
func (s *Server) stop(g *generation, reason string) {
	g.work.Wait()
	g.FinishDetachedWork(s.lifetime)
	if s.options.Mode == registry.Full {
		s.fire(s.lifetime, g, "gateway_stop", jsonedit.NewObject().Set("reason", jsonedit.NewString(reason)))
	}
	g.StopServices(s.lifetime, g.services)
	g.Dispose(s.lifetime)
	g.end()
	s.retiring.Go(func() {
		defer g.Close()
		ctx, cancel := context.WithTimeout(s.lifetime, g.timeout)
		defer cancel()
		go func() { g.streams.Wait(); cancel() }()
		<-ctx.Done()
	})
}

// cutOff fails every call that is under way.
func (g *generation) cutOff() {
	for _, plugin := range g.Alive() {
		go plugin.Session.Close()
	}
}

func (g *generation) needsReviving() bool {
	return slices.ContainsFunc(g.Alive(), func(plugin *registry.Loaded) bool { return plugin.Session.Err() != nil })
}

// reviveOnEnd does not cover the generation that it loads, which waits for a request instead: a plugin that dies
// as it starts would otherwise be loaded without end.
func (s *Server) reviveOnEnd(g *generation) {
	for _, plugin := range g.Alive() {
		go func() {
			select {
			case <-plugin.Session.Ended():
				s.revive(g)
			case <-g.lifetime.Done():
			}
		}()
	}
}

func (s *Server) revive(g *generation) {
	s.swapping.Lock()
	defer s.swapping.Unlock()
	if s.lifetime.Err() != nil || s.gate.peek() != g || g.beyondReviving.Swap(true) {
		return
	}
	for _, plugin := range g.Alive() {
		if err := plugin.Session.Err(); err != nil {
			s.log("warn", "loading again, because "+plugin.ID+" has ended: "+err.Error())
		}
	}
	if _, err := s.swap(s.lifetime, g.Snapshot, g.selected); err != nil {
		s.report(diag.Errorf("plugin-ended", "a plugin has ended and could not be loaded again: %v", err))
	}
}
