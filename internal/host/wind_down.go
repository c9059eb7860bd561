package host

import (
	"context"
	"slices"
	"sync"
	"time"

	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
)

// maxDetachedWait is how long WindDown waits for one copy of the plugins.
const maxDetachedWait = 3 * time.Second

// WindDown is ShutDown for a command that ends right after its turn. It waits for work that a hook began and did not
// await, such as saving a memory, for which a gateway would have had time.
func (h *Host) WindDown(ctx context.Context) {
	h.AwaitHooks(ctx)
	h.ShutDown(ctx, Stopping)
	// The full copy is never idle while its services run.
	h.awaitIdle(ctx, h.Alive())
}

// AwaitHooks waits for the work that a turn's hooks and tools began and did not await.
func (h *Host) AwaitHooks(ctx context.Context) {
	h.background.wait()
	h.copying.Lock()
	copies := slices.Concat(h.copies[registry.Discovery], h.copies[registry.ToolDiscovery])
	h.copying.Unlock()
	h.awaitIdle(ctx, copies)
}

// AwaitDetached waits for the work that a route has handed to runDetachedWebhookWork.
func (h *Host) AwaitDetached(ctx context.Context) {
	h.tellEach(ctx, "sdk/detached-work.ts", "finished")
}

// IsInTurn reports whether any turn is under way.
func (h *Host) IsInTurn() bool { return h.turns.Load() > 0 }

// awaitIdle starts its time again if a debugger has paused the plugin meanwhile.
func (h *Host) awaitIdle(ctx context.Context, plugins []*registry.Loaded) {
	for {
		began, debugger := time.Now(), h.Project.Engine.Debugger
		if awaitIdleBriefly(ctx, plugins); debugger == nil || time.Since(began) < maxDetachedWait || !debugger.PausedSince(began) {
			return
		}
	}
}

func awaitIdleBriefly(ctx context.Context, plugins []*registry.Loaded) {
	ctx, stop := context.WithTimeout(ctx, maxDetachedWait)
	defer stop()
	var waiting sync.WaitGroup
	for _, plugin := range plugins {
		if plugin.Session != nil && plugin.Session.Err() == nil {
			waiting.Go(func() {
				_, _ = plugin.Session.Invoke(ctx, engine.Invocation{Function: engine.Ref{Module: "live/idle.ts"}.At("idle")})
			})
		}
	}
	waiting.Wait()
}
