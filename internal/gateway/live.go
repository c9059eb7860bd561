package gateway

import (
	"context"
	"errors"
	"strconv"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/discover"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
)

// Running is the plugins of one mode, each kept alive in a runtime of its own.
type Running struct {
	Snapshot *discover.Snapshot
	// Plugins includes those that failed or are disabled, which have no registrations.
	Plugins []*Loaded
}

// Start loads plugins as Load does, but unconfined and to stay until Close. It starts no service and fires no hook.
// What goes wrong outside any call goes to options.Engine.Live.Report, if that is set.
func Start(ctx context.Context, snapshot *discover.Snapshot, plugins []*discover.Plugin, mode Mode, options Options) (*Running, error) {
	if options.Engine.Live == nil {
		options.Engine.Live = &engine.LiveOptions{}
	}
	loaded, err := Load(ctx, snapshot, plugins, []Mode{mode}, options)
	if err != nil {
		return nil, err
	}
	for _, plugin := range loaded[0] {
		if plugin.Status != StatusLoaded {
			plugin.unload()
		}
	}
	return &Running{snapshot, loaded[0]}, nil
}

// Of returns the accepted registrations of some methods, in the order in which they were made.
func (r *Running) Of(methods ...string) (found []*Registration) {
	for _, plugin := range r.Plugins {
		found = append(found, plugin.Of(methods...)...)
	}
	return found
}

// Close ends every runtime. Calls that are under way fail.
func (r *Running) Close() {
	var closing sync.WaitGroup
	for _, plugin := range r.Plugins {
		closing.Go(plugin.unload)
	}
	closing.Wait()
}

func (l *Loaded) unload() {
	if l.Session != nil {
		l.Session.Close()
	}
}

// Arg returns an argument of the registration, as Attempt.Arg does.
func (r *Registration) Arg(index int) *jsonedit.Value {
	return r.call.Args.Get(strconv.Itoa(index))
}

// Ref names an argument of a running plugin's registration, or a property of it.
func (r *Registration) Ref(index int, path ...string) engine.Ref {
	return engine.Ref{Held: r.call.Held, Path: []string{strconv.Itoa(index)}}.At(path...)
}

// Position returns where the author's code made the registration.
func (r *Registration) Position() diag.Position {
	return r.Plugin.locate(r.stack)
}

// Invoke calls a function of a running plugin. A failure with no position of its own gets the registration's.
func (r *Registration) Invoke(ctx context.Context, invocation engine.Invocation) (*engine.Returned, error) {
	returned, err := r.Plugin.Session.Invoke(ctx, invocation)
	if problem, ok := errors.AsType[*diag.Diagnostic](err); ok && problem.File == "" {
		problem.Position = r.Position()
	}
	return returned, err
}
