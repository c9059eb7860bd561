// Package engine runs the JavaScript host, and with it a plugin's code. It knows messages, not plugins.
package engine

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine/bridge"
	"openclaw/internal/engine/confine"
	"openclaw/internal/engine/coverage"
	"openclaw/internal/engine/inspector"
	"openclaw/internal/engine/network"
	"openclaw/internal/engine/system"
	"openclaw/internal/engine/web"
	"openclaw/internal/js/bundle"
	"openclaw/internal/js/bundle/cache"
	"openclaw/internal/release"
)

//go:embed guest
var hostFiles embed.FS

//go:generate go test -run TestCompiledGuestIsCurrent -update .
//go:embed guest.compiled
var compiledGuest string

// A Kind names an engine.
type Kind string

// The engines.
const (
	// Embedded is QuickJS. Unless the session is live, code in it can read files, but not write one or use the network.
	Embedded Kind = "embedded"
	// Node is a child process, in which only Options.Confinement holds.
	Node Kind = "node"
	// Auto stands for one of the two, which Options.Choose picks.
	Auto Kind = "auto"
)

// A runtime is an engine with the host script in it.
type runtime interface {
	// call returns once the host script has settled the operation, or cannot any more.
	call(ctx context.Context, operation, request string) error
	// loop makes the engine keep running, in place of taking one call after another.
	loop(*live) loop
	close()
}

// Options configure a session.
type Options struct {
	// Engine is Embedded if empty.
	Engine Kind
	// Announce, if set, is told when Auto takes Node, or would have.
	Announce func(*diag.Diagnostic)
	// Root is the real path of the plugin's folder.
	Root string
	// SDK is the folder of an openclaw package. If empty, the one that resolves from Root is used, or else the built-in SDK.
	SDK string
	// Release is the one whose SDK the built-in SDK stands for.
	Release release.Release
	// OnlyRelease passes over an installed SDK of another release.
	OnlyRelease bool
	// Timeout bounds each Call. Zero means DefaultTimeout.
	Timeout time.Duration
	// Console receives what the plugin prints.
	Console io.Writer
	// Verbose sends a live plugin's debug logs and HTTP requests to Console too.
	Verbose bool
	// Debugger, if set, can attach to a live session, which then has no time limit. It makes Auto take Node.
	Debugger *inspector.Server
	// Coverage, if set, gets the lines that a live session has run as it closes. It makes Auto take Node.
	Coverage *coverage.Counter
	// Handlers are the caller's own operations, for the host script to call.
	Handlers bridge.Handlers
	// Live, if set, makes a session for running a plugin, and not just for loading it.
	Live *LiveOptions
	// Env are environment variables that the plugin sees in place of ours.
	Env map[string]string
	// Confinement is what the plugin is kept from, besides what loading on the embedded engine never allows.
	Confinement Confinement
	// Obstructed, if set, is told of each thing outside the plugin that stands in its way: what the confinement refuses
	// or hides, a server that cannot be reached, or one that refuses its credentials. It must not call the session.
	Obstructed func(obstacle string)
	// HTTP, if set, sees the requests of a live session, and may answer them.
	HTTP *network.Hook
	// ReadOnly is a folder that even a live session may not change, apart from Root. It does not bind Node.
	ReadOnly string
	// Observe, if set, is told every path that the result depends on.
	Observe func(path string)
	// UsesFile, if set, is told each path that the plugin's own code looks at, or is about to change on the disk.
	// Node tells none.
	UsesFile func(path string, changes bool)
}

// A Session is one fresh runtime.
type Session struct {
	options  Options
	loader   *bundle.Loader
	handlers bridge.Handlers
	// unlocked are the handlers that touch nothing of the session's own.
	unlocked bridge.Handlers
	// computing are unlocked too, and may take long. They stop when the script is interrupted.
	computing bridge.Handlers
	runtime   runtime
	live      *live
	guard     *confine.Guard
	// lastObstacle may explain why loading failed.
	lastObstacle atomic.Pointer[string]
	// mutex guards the loader, the findings and the reports.
	mutex    sync.Mutex
	findings findings
	// reports are problems that Go found and JavaScript throws; the error carries the index back.
	reports []*diag.Diagnostic
	outcome *outcome
	// answers are those of the caller's handlers, kept for a replay.
	answers  []answer
	isReplay bool
	// plan is what the runtime started from, newLinks what it asked for besides, and deadLinks what no longer links.
	plan                *storedPlan
	newLinks, deadLinks linkPlan
	// images, if set, has an image to finish writing.
	images *cache.Cache
	// abandoned is set when the runtime could not be stopped, and still owns the state above.
	abandoned atomic.Bool
	closing   sync.Once
}

// outcome is how the host script ended a call.
type outcome struct {
	// ID is that of the operation, on an engine that numbers them.
	ID     int             `json:"id"`
	Value  json.RawMessage `json:"value"`
	Thrown *thrown         `json:"thrown"`
}

// Start prepares a runtime. No plugin code runs yet.
func Start(options Options) (*Session, error) {
	return start(options, false)
}

func start(options Options, traceThrows bool) (*Session, error) {
	options.Engine = cmp.Or(options.Choose(""), Embedded)
	if options.Timeout == 0 {
		options.Timeout = DefaultTimeout
	}
	if options.Live == nil {
		options.Debugger, options.Coverage = nil, nil
	}
	options.Timeout = options.Limit(options.Timeout)
	if options.Console == nil {
		options.Console = io.Discard
	}
	if options.Observe == nil {
		options.Observe = func(string) {}
	}
	if options.UsesFile == nil {
		options.UsesFile = func(string, bool) {}
	}
	host, _ := fs.Sub(hostFiles, "guest")
	loader, err := bundle.NewLoader(bundle.Options{
		Root: options.Root, SDK: options.SDK, Release: options.Release, OnlyRelease: options.OnlyRelease,
		Host: host, Precompiled: bundle.Precompiled(compiledGuest), CacheDir: cache.DefaultDir(), Observe: options.Observe,
		TraceThrows: traceThrows, ForNode: options.Engine == Node, ReplaceSeam: options.Live != nil,
	})
	if err != nil {
		return nil, err
	}
	s := &Session{options: options, loader: loader, isReplay: traceThrows}
	if s.guard, err = confine.New(options.Confinement, options.Root, options.SDK, s.obstructed); err != nil {
		loader.Close()
		return nil, diag.Errorf("state-unavailable", "cannot make a scratch folder: %v", err)
	}
	s.handlers = system.Handlers(system.Options{
		Console: options.Console, Live: options.Live != nil, Env: options.Env, Guard: s.guard, Root: options.Root, ReadOnly: options.ReadOnly,
		Observe:  func(path string) { options.Observe(path); options.UsesFile(path, false) },
		Changing: func(path string) { options.UsesFile(path, true) },
	})
	s.computing = web.Handlers(s.isInterrupted)
	s.handlers["settle"] = bridge.Handle(func(o *outcome) (any, error) { s.outcome = o; return nil, nil })
	maps.Copy(s.handlers, s.moduleHandlers())
	maps.Copy(s.handlers, s.findingHandlers())
	maps.Copy(s.handlers, s.guardHandlers())
	s.handlers["stack.map"] = bridge.Handle(s.mapFrames)
	s.handlers["engine.isLive"] = func([]byte) (any, error) { return s.live != nil, nil }
	s.handlers["engine.isVerbose"] = func([]byte) (any, error) { return s.live != nil && options.Verbose, nil }
	if options.Live == nil {
		s.unlocked = s.remembering(options.Handlers)
	} else {
		s.prepareLive()
	}
	adapter := "embedded.ts"
	s.handlers["engine.adapter"] = func([]byte) (any, error) { return adapter, nil }
	switch options.Engine {
	case Embedded:
		s.runtime, err = startEmbedded(s)
	case Node:
		adapter = "child/adapter.ts"
		s.runtime, err = startChild(s)
	default:
		err = diag.Errorf("usage", "there is no engine %q; choose %s or %s", options.Engine, Embedded, Node)
	}
	if err != nil {
		loader.Close()
		s.guard.Close()
		return nil, err
	}
	if s.live != nil {
		s.live.start(s.runtime.loop(s.live))
	}
	return s, nil
}

func (s *Session) prepareLive() {
	s.live = newLive(s)
	s.handlers["settle"] = bridge.Handle(s.live.settle)
	s.handlers["exiting"] = bridge.Handle(s.live.exiting)
	var log io.Writer
	if s.options.Verbose {
		s.options.HTTP, log = cmp.Or(s.options.HTTP, new(network.Hook)), s.options.Console
	}
	client := network.New(s.live.lifetime, s.guard, s.options.HTTP, s.obstructed)
	client.Log = log
	maps.Copy(s.handlers, client.Handlers())
	tasks := client.Tasks()
	tasks["callback"] = func(_ context.Context, request []byte) (any, error) { return s.live.runCallback(request) }
	tasks["service"] = bridge.HandleTask(s.live.runService)
	s.unlocked = s.live.taskHandlers(tasks)
	s.unlocked["callback"] = s.live.runCallback
	s.unlocked["service"] = func(request []byte) (any, error) { return tasks["service"](s.live.lifetime, request) }
	s.unlocked["service.list"] = func([]byte) (any, error) { return s.options.Live.Services, nil }
	maps.Copy(s.unlocked, s.options.Handlers)
}

// serve answers one call of the host script.
func (s *Session) serve(operation string, request []byte) []byte {
	if s.computing[operation] != nil {
		return s.computing.Serve(operation, request)
	}
	if s.unlocked[operation] != nil {
		return s.unlocked.Serve(operation, request)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.handlers.Serve(operation, request)
}

// Expect starts to prepare a file that the next Call will load, while the runtime starts.
func (s *Session) Expect(file string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.loader.Prefetch(file)
}

// Call performs an operation of the host script and decodes its result into response.
// A failure of the plugin's code is a *diag.Diagnostic. After a limit was passed, the session can only be closed.
func (s *Session) Call(ctx context.Context, operation string, request, response any) error {
	if s.live != nil {
		return s.callLive(ctx, operation, request, response)
	}
	message, err := json.Marshal(request)
	if err != nil {
		return err
	}
	s.outcome = nil
	if err := s.runtime.call(ctx, operation, string(message)); err != nil {
		return err
	}
	if s.outcome.Thrown != nil {
		problem := s.explain(s.outcome.Thrown)
		// Under Node, loading again would repeat its effects.
		if s.outcome.Thrown.Stack == "" && !s.isReplay && s.options.Engine == Embedded {
			problem.Position = s.replayForPosition(ctx, operation, request)
		}
		s.mentionObstacle(problem)
		return problem
	}
	return json.Unmarshal(s.outcome.Value, response)
}

func (s *Session) callLive(ctx context.Context, operation string, request, response any) error {
	settled, err := s.live.call(ctx, operation, request)
	switch {
	case err != nil:
		return err
	case settled.Thrown != nil:
		return &Thrown{s.explainSafely(settled.Thrown), settled.Thrown.Name, cmp.Or(settled.Thrown.Message, settled.Thrown.Text), settled.Thrown.ExitCode}
	}
	return json.Unmarshal(settled.Value, response)
}

// Abandoned reports whether the runtime could not be stopped at a limit. It may then still be calling handlers.
func (s *Session) Abandoned() bool {
	return s.abandoned.Load()
}

// Close frees the runtime and finishes writing the code cache.
func (s *Session) Close() {
	s.closing.Do(s.close)
}

func (s *Session) close() {
	defer s.guard.Close()
	if s.live != nil {
		s.live.close()
	}
	if !s.Abandoned() {
		s.runtime.close()
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.extendPlan()
		if s.loader.Close(); s.images != nil {
			s.images.Close()
		}
	}
}
