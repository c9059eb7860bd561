package registry

import (
	"context"

	"openclaw/internal/engine"
	"openclaw/internal/project/discover"
)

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
	recordings, err := recordAll(ctx, snapshot, plugins, modes, options)
	if err != nil {
		return nil, err
	}
	loaded := make([][]*Loaded, len(modes))
	for i := range modes {
		registry := newRegistry()
		for _, recorded := range recordings[i] {
			plugin := registry.add(recorded)
			checkAgentToolsAllowed(plugin, snapshot.HostConfig().Get("gateway", "nodes", "commands", "allow").Strings())
			loaded[i] = append(loaded[i], plugin)
		}
	}
	return loaded, nil
}
