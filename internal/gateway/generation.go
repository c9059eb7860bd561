package gateway

import (
	"cmp"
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
	"openclaw/internal/project"
)

// ErrNotLoaded comes from Load together with the plugins, whose Diagnostics say what failed.
var ErrNotLoaded = errors.New("the plugins did not load")

// A generation is one loaded set of plugins.
type generation struct {
	*host.Host
	// latest is the project with the edits that needed no load. Server.swapping guards it.
	latest  *project.Project
	timeout time.Duration
	// work counts the requests that must finish before the services stop, and streams the responses that may outlast them.
	work, streams sync.WaitGroup
	// reloaded is set once loading it again has been tried.
	reloaded atomic.Bool
}

// Load loads plugins and lets them take over. Requests that are under way finish on the old ones, whose services then
// stop before the new ones start; requests that arrive meanwhile wait. The old ones stay, with ErrNotLoaded, if no
// plugin loaded or one that is serving no longer does. The server closes what Load returns.
func (s *Server) Load(ctx context.Context, p *project.Project) (*registry.Running, error) {
	s.swapping.Lock()
	defer s.swapping.Unlock()
	next, err := s.swap(ctx, p)
	if next == nil {
		return nil, err
	}
	if err == nil {
		s.reviveOnEnd(next)
	}
	return next.Running, err
}

func (s *Server) swap(ctx context.Context, p *project.Project) (*generation, error) {
	if s.lifetime.Err() != nil {
		return nil, errClosed
	}
	h, err := host.Start(ctx, p, host.Options{
		Mode: s.options.Mode, StateDir: s.options.StateDir, Port: s.port, Emit: s.clients.broadcast, Cron: &s.cron, Sessions: &s.sessions, Report: s.report, Log: s.log,
		Connect: s.options.Connect,
		Model:   s.options.Model, ResolveModel: s.options.ResolveModel, Trace: s.options.Observer.Trace,
	})
	if err != nil {
		return nil, err
	}
	next := &generation{Host: h, latest: h.Project, timeout: p.Engine.Limit(cmp.Or(p.Engine.Timeout, engine.DefaultTimeout))}
	if !h.CanReplace(cmp.Or(s.gate.peek(), new(generation)).Host) {
		h.Close()
		return next, ErrNotLoaded
	}
	last := s.gate.shut()
	if last != nil {
		s.stop(last, host.Replaced)
	}
	go func() {
		select {
		case <-s.lifetime.Done():
			next.cutOff()
		case <-h.Done():
		}
	}()
	h.StartUp(ctx, host.Startup{IsFirst: last == nil, Serving: func() {
		s.gate.open(next)
		tell(s.options.Observer.Serving, h.Running)
	}})
	return next, nil
}

// stop needs no deadline, as every call into a plugin has one.
func (s *Server) stop(g *generation, reason string) {
	g.work.Wait()
	g.ShutDown(s.lifetime, reason)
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
			case <-g.Done():
			}
		}()
	}
}

func (s *Server) revive(g *generation) {
	s.swapping.Lock()
	defer s.swapping.Unlock()
	if s.lifetime.Err() != nil || s.gate.peek() != g || g.reloaded.Swap(true) {
		return
	}
	for _, plugin := range g.Alive() {
		if err := plugin.Session.Err(); err != nil {
			s.log("warn", "loading again, because "+plugin.ID+" has ended: "+err.Error())
		}
	}
	if _, err := s.swap(s.lifetime, g.latest); err != nil {
		s.report(diag.Errorf("plugin-ended", "a plugin has ended and could not be loaded again: %v", err))
	}
}
