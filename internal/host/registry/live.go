package registry

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
)

// Running is the plugins of one mode, each kept alive in a runtime of its own.
type Running struct {
	Snapshot *discover.Snapshot
	// Plugins includes those that failed or are disabled, which have no registrations.
	Plugins []*Loaded
	// StateDir and WorkspaceDir take the place of the host's folders.
	StateDir, WorkspaceDir string

	isStateTemporary bool
	options          Options
	added            addedRoutes
}

func (r *Running) makeFolders(stateDir string, copied bool) (err error) {
	if r.isStateTemporary = stateDir == "" || copied; r.isStateTemporary {
		r.StateDir, err = os.MkdirTemp("", "openclaw-state-")
	} else {
		r.StateDir, err = filepath.Abs(stateDir)
	}
	if _, absent := os.Stat(stateDir); err == nil && copied && absent == nil {
		err = os.CopyFS(r.StateDir, os.DirFS(stateDir))
	}
	if err != nil {
		return err
	}
	r.WorkspaceDir = filepath.Join(r.StateDir, "workspace")
	return os.MkdirAll(r.WorkspaceDir, 0o700)
}

// Start loads plugins as Load does, but to stay until Close, and under no confinement but that of options.Engine.
// It starts no service and fires no hook.
// What goes wrong outside any call goes to options.Engine.Live.Report, if that is set.
func Start(ctx context.Context, snapshot *discover.Snapshot, plugins []*discover.Plugin, mode Mode, options Options) (*Running, error) {
	if options.Engine.Live == nil {
		options.Engine.Live = &engine.LiveOptions{}
	}
	running := &Running{Snapshot: snapshot}
	if err := running.makeFolders(options.StateDir, options.CopyState); err != nil {
		running.Close()
		return nil, diag.Errorf("state-unavailable", "cannot make a folder for the plugins' state: %v", err)
	}
	options.running = running
	options.Engine.Confinement.Writable = []string{running.StateDir}
	// The SDK's own helpers find the host's files through these.
	env := map[string]string{"OPENCLAW_STATE_DIR": running.StateDir, "OPENCLAW_CONFIG_PATH": filepath.Join(running.StateDir, "openclaw.json")}
	maps.Copy(env, options.Engine.Env)
	options.Engine.Env = env
	if !pluginpath.Inside(snapshot.StateDir(), running.StateDir) {
		options.Engine.ReadOnly = snapshot.StateDir()
	}
	running.options = options
	loaded, err := Load(ctx, snapshot, plugins, []Mode{mode}, options)
	if err != nil {
		running.Close()
		return nil, err
	}
	running.Plugins = loaded[0]
	for _, plugin := range running.Plugins {
		if plugin.Status != StatusLoaded {
			plugin.unload()
		}
	}
	return running, nil
}

// Of returns the accepted registrations of some methods, in the order in which they were made.
func (r *Running) Of(methods ...string) (found []*Registration) {
	for _, plugin := range r.Plugins {
		found = append(found, plugin.Of(methods...)...)
	}
	return found
}

// Alive returns the plugins that have a runtime.
func (r *Running) Alive() []*Loaded {
	return slices.DeleteFunc(slices.Clone(r.Plugins), func(plugin *Loaded) bool { return plugin.Status != StatusLoaded || plugin.Session == nil })
}

// Close ends every runtime. Calls that are under way fail.
func (r *Running) Close() {
	var closing sync.WaitGroup
	for _, plugin := range r.Plugins {
		closing.Go(plugin.unload)
	}
	closing.Wait()
	if r.isStateTemporary {
		_ = os.RemoveAll(r.StateDir)
	}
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
