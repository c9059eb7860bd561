package registry

import (
	"context"
	"runtime"
	"sync"

	"openclaw/internal/engine"
	"openclaw/internal/project/discover"
)

// maxParallelLoads keeps the memory of many runtimes in bounds on a large machine.
const maxParallelLoads = 8

// Options configure a load.
type Options struct {
	// Engine is used for every plugin, with its Root and Handlers filled in.
	Engine engine.Options
	// GrantSlots gives a plugin the slot of the kind that its entry turns out to have.
	GrantSlots bool
	// KeepSecrets shows the whole environment to a plugin named by its folder. It is for a load from which no manifest is derived.
	KeepSecrets bool
	// KeepHome shows it the whole home folder. It is for a load that is part of running the plugin.
	KeepHome bool
	// ReadSchemas fills Loaded.Schemas.
	ReadSchemas bool
	// ProbeTools fills Loaded.Tools.
	ProbeTools bool
	// Audit fills Loaded.Audit. It is not for plugins that keep running.
	Audit bool
	// FactoriesOnly keeps ProbeTools from calling any tool's execute.
	FactoriesOnly bool
	// MakeUp gives made-up values to required settings if there is no config, and fills Loaded.Trials.
	MakeUp bool
	// FillRequired is MakeUp without the trials.
	FillRequired bool
	// Guess, if set, replaces the inputs of the plugins that it has learnt from.
	Guess *Guess
	// AnyConfig loads a plugin even if its schema, which may be out of date, refuses its config.
	AnyConfig bool
	// ConsoleOfFull passes on what a plugin prints in full mode alone, so that it is not repeated.
	ConsoleOfFull bool
	// Progress, if set, is called after each plugin has run in one mode, from one goroutine at a time.
	Progress func(done, total int)
	// StateDir is where plugins that Start runs keep their state. If empty, it is a temporary folder.
	StateDir string
	// CopyState gives them a temporary copy of StateDir instead.
	CopyState bool

	running *Running
	// first, if set, is the running copy whose runtime the load shares.
	first *Loaded
}

// Load runs each plugin in each mode, in parallel and each in a fresh runtime. The result has one list for each
// mode, in the order of plugins. A plugin's failure is in its Loaded; an error means that nothing could be run.
func Load(ctx context.Context, snapshot *discover.Snapshot, plugins []*discover.Plugin, modes []Mode, options Options) ([][]*Loaded, error) {
	// An installed plugin may need its state, which is in the home folder.
	if snapshot.ByPath() && options.running == nil {
		options.Engine.Confinement.HideHome, options.Engine.Confinement.HideSecrets = !options.KeepHome, !options.KeepSecrets
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	recordings := make([]*recording, len(modes)*len(plugins))
	slots := make(chan struct{}, min(runtime.GOMAXPROCS(0), maxParallelLoads))
	var running sync.WaitGroup
	var progress sync.Mutex
	done := 0
	firstLoads := make([]sync.WaitGroup, len(plugins))
	for i := 0; i < len(recordings) && ctx.Err() == nil; i++ {
		at, mode := i%len(plugins), modes[i/len(plugins)]
		if i == at {
			firstLoads[at].Add(1)
		} else if modes[0] == Full && mayStandFor(plugins[at], mode) {
			if firstLoads[at].Wait(); recordings[at] != nil {
				recordings[i] = recordings[at].as(mode)
			}
		}
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			var err error
			if recordings[i] == nil {
				recordings[i], err = record(ctx, snapshot, plugins[at], mode, options)
			}
			if err != nil {
				stop(err)
			}
			if i == at {
				firstLoads[at].Done()
			}
			progress.Lock()
			defer progress.Unlock()
			if done++; options.Progress != nil {
				options.Progress(done, len(recordings))
			}
		})
	}
	if running.Wait(); ctx.Err() != nil {
		for _, recorded := range recordings {
			if recorded != nil {
				recorded.unload()
			}
		}
		return nil, context.Cause(ctx)
	}
	loaded := make([][]*Loaded, len(modes))
	for i := range modes {
		registry := newRegistry()
		for _, recorded := range recordings[i*len(plugins):][:len(plugins)] {
			plugin := registry.add(recorded)
			checkAgentToolsAllowed(plugin, snapshot.HostConfig().Get("gateway", "nodes", "commands", "allow").Strings())
			loaded[i] = append(loaded[i], plugin)
		}
	}
	return loaded, nil
}
