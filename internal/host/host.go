// Package host runs plugins as OpenClaw does: it starts and stops them, fires their hooks and calls their tools.
package host

import (
	"cmp"
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/channels"
	"openclaw/internal/host/registry"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
)

// The agent and session on whose behalf everything happens, unless a caller names others.
const (
	DefaultAgent   = "main"
	DefaultSession = "agent:main:main"
)

// defaultPort is OpenClaw's. Plugins are told of it when no gateway listens.
const defaultPort = 18789

// Options configure a host. Each may be left out, and no function in them may call a plugin.
type Options struct {
	// Mode is registry.Full if empty.
	Mode registry.Mode
	// StateDir is where the plugins' state lasts. If empty, it is a temporary folder.
	StateDir string
	// Isolate allows no network, no other program, and no change outside a copy of the state.
	Isolate bool
	// FillRequired makes up the required settings of a plugin that has no config.
	FillRequired bool
	// OneCopy lets the full copy serve the agent too. OpenClaw never does; it shows what the second copy changes.
	OneCopy bool
	// Guess gives made-up values for absent settings and variables.
	Guess *registry.Guess
	// Port is the gateway's, and Emit sends an event to its clients.
	Port int
	Emit func(Event)
	// Connect lets StartUp start the accounts of every channel, and not only of those in the project's Channels.
	Connect bool
	// Cron and Sessions are for jobs and conversations that outlast a reload.
	Cron     *Cron
	Sessions *Sessions
	// Model is the default provider/model. If empty, see Host.DefaultModel.
	Model string
	// ResolveModel finds a model, and may call plugins. Without it there is only EchoModel.
	ResolveModel func(ctx context.Context, h *Host, provider, model string) (turn.Model, error)
	// Trace gets each step of each turn as it happens. A problem among them has also gone to Report.
	Trace func(turn.Event)
	// Report is told of each failure that the host would only log.
	Report func(*diag.Diagnostic)
	// Log gets what plugins write to the loggers that they are handed, and the host's own notes.
	Log func(level, text string)
}

// A Host is a project's plugins, running. It may be used from many goroutines.
type Host struct {
	*registry.Running
	Project  *project.Project
	Accounts *channels.Accounts
	options  Options

	// lifetime ends with ShutDown or Close.
	lifetime context.Context
	end      context.CancelFunc
	// loading is held while plugins load.
	loading  sync.RWMutex
	plugins  sync.Map // *engine.Session to *registry.Loaded
	startup  *Startup
	services []*Service
	// copies are the plugins loaded again for an agent, by mode.
	copying sync.Mutex
	copies  map[registry.Mode][]*registry.Loaded
	// editedChannels, if set, takes the place of "channels" in the config that the plugins were loaded with.
	editedChannels atomic.Pointer[jsonedit.Value]
	// stray is the first error that reached no handler since TakeStray.
	stray atomic.Pointer[diag.Diagnostic]
	// exited is set once a CLI command has ended, after which a real process would report nothing.
	exited atomic.Bool
	// plainTools holds the *Tool of each registration that is no factory.
	plainTools sync.Map
	// catalogs holds what the catalog of each provider has returned, and subagents each *subagentTurn by its id.
	catalogs, subagents sync.Map
	runs                runs
	// turns counts those that are under way.
	turns atomic.Int32
	// background delivers, in order, what a plugin has set off and does not wait for.
	background queue
}

// Start loads a project's plugins to stay until Close. It starts no service: StartUp does.
// A plugin that fails to load is no error here; see LoadProblems.
func Start(ctx context.Context, p *project.Project, options Options) (*Host, error) {
	options.Mode, options.Port, options.Cron = cmp.Or(options.Mode, registry.Full), cmp.Or(options.Port, defaultPort), cmp.Or(options.Cron, new(Cron))
	options.Sessions = cmp.Or(options.Sessions, new(Sessions))
	p, err := p.WithSecrets()
	if err != nil {
		return nil, err
	}
	h := &Host{Project: p, options: options, copies: map[registry.Mode][]*registry.Loaded{}}
	h.runs.events, h.runs.contexts = map[string]int{}, map[runSlot]value{}
	h.lifetime, h.end = context.WithCancel(context.Background())
	if err := h.load(ctx); err != nil {
		h.end()
		return nil, err
	}
	h.Accounts = channels.New(h.lifetime, h.Running, channels.Options{Report: h.Report, Log: h.Log})
	// What went wrong while loading is no call's fault.
	h.stray.Store(nil)
	return h, nil
}

func (h *Host) load(ctx context.Context) error {
	h.loading.Lock()
	defer h.loading.Unlock()
	options := h.Project.LoadOptions(registry.Options{StateDir: h.options.StateDir, CopyState: h.options.Isolate, FillRequired: h.options.FillRequired})
	options.Guess, options.Progress, options.Engine.Confinement.Isolate = h.options.Guess, nil, h.options.Isolate
	options.Engine.Live = &engine.LiveOptions{Report: h.Report, Services: h.engineServices()}
	running, err := registry.Start(ctx, h.Project.Snapshot, h.Project.Plugins, h.options.Mode, options)
	if err != nil {
		return err
	}
	h.Running = running
	for _, plugin := range running.Alive() {
		h.plugins.Store(plugin.Session, plugin)
	}
	return nil
}

// Close ends every runtime at once. Calls that are under way fail.
func (h *Host) Close() {
	h.end()
	h.Running.Close()
}

// Log writes a line of the host's log.
func (h *Host) Log(level, text string) {
	if h.options.Log != nil {
		h.options.Log(level, text)
	}
}

// Logger is a logger to hand to a plugin.
func (h *Host) Logger() map[string]any {
	return map[string]any{"debug": h.logAt("debug", ""), "info": h.logAt("info", ""), "warn": h.logAt("warn", ""), "error": h.logAt("error", "")}
}

func (h *Host) logAt(level, prefix string) engine.Callback {
	return engine.Listener(func(args []value) { h.Log(level, prefix+Argument(args, 0).Text()) })
}

type (
	value  = *jsonedit.Value
	object = map[string]any
)

// with returns a new object with the members of all, where later ones win.
func with(all ...object) object {
	merged := object{}
	for _, each := range all {
		maps.Copy(merged, each)
	}
	return merged
}

func isFunction(copied value) bool {
	return copied.Get("$function") != nil
}
