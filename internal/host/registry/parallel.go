package registry

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"openclaw/internal/project/discover"
)

// maxParallelLoads keeps the memory of many runtimes in bounds on a large machine.
const maxParallelLoads = 8

// A batch is the loads of some plugins in some modes.
type batch struct {
	snapshot *discover.Snapshot
	plugins  []*discover.Plugin
	modes    []Mode
	options  Options
	// recordings are by mode, and then by plugin.
	recordings [][]*recording
	slots      chan struct{}
	running    sync.WaitGroup
	stop       context.CancelCauseFunc
	progress   sync.Mutex
	done       int
}

func recordAll(ctx context.Context, snapshot *discover.Snapshot, plugins []*discover.Plugin, modes []Mode, options Options) ([][]*recording, error) {
	b := &batch{snapshot: snapshot, plugins: plugins, modes: modes, options: options, slots: make(chan struct{}, min(runtime.GOMAXPROCS(0), maxParallelLoads))}
	ctx, b.stop = context.WithCancelCause(ctx)
	defer b.stop(nil)
	for range modes {
		b.recordings = append(b.recordings, make([]*recording, len(plugins)))
	}
	for m := range modes {
		for p := 0; p < len(plugins) && ctx.Err() == nil; p++ {
			if !b.waitsForFull(m, p) {
				b.slots <- struct{}{}
				b.running.Go(func() { b.load(ctx, m, p) })
			}
		}
	}
	if b.running.Wait(); ctx.Err() == nil {
		return b.recordings, nil
	}
	for _, recorded := range slices.Concat(b.recordings...) {
		if recorded != nil {
			recorded.unload()
		}
	}
	return nil, context.Cause(ctx)
}

func (b *batch) waitsForFull(m, p int) bool {
	return b.modes[0] == Full && mayStandFor(b.plugins[p], b.modes[m])
}

// load gives back the slot that was taken for it.
func (b *batch) load(ctx context.Context, m, p int) {
	defer func() { <-b.slots }()
	if ctx.Err() != nil {
		return
	}
	recorded, err := record(ctx, b.snapshot, b.plugins[p], b.modes[m], b.options)
	if err == nil && m == 0 {
		b.followFull(ctx, recorded, p)
	}
	if err == nil && recorded.loadTrial != nil {
		err = tryMadeUpValues(&recorded.Loaded, recorded.loadTrial)
	}
	if b.finish(m, p, recorded); err != nil {
		b.stop(err)
	}
}

// followFull settles the modes that waited: full stands for each, or else it gets a load of its own.
func (b *batch) followFull(ctx context.Context, full *recording, p int) {
	for m, mode := range b.modes {
		if !b.waitsForFull(m, p) {
			continue
		}
		if same := full.as(mode); same != nil {
			b.finish(m, p, same)
			continue
		}
		b.running.Go(func() {
			b.slots <- struct{}{}
			b.load(ctx, m, p)
		})
	}
}

func (b *batch) finish(m, p int, recorded *recording) {
	b.recordings[m][p] = recorded
	b.progress.Lock()
	defer b.progress.Unlock()
	if b.done++; b.options.Progress != nil {
		b.options.Progress(b.done, len(b.modes)*len(b.plugins))
	}
}
