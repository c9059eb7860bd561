package host

import (
	"context"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
)

// Settle waits for the events that are on their way, for timers with no delay, and for rejections to be noticed.
func (h *Host) Settle(ctx context.Context) {
	h.background.wait()
	for _, plugin := range h.Alive() {
		_ = plugin.Session.Call(ctx, "turn", nil, new(any))
	}
}

// FinishDetachedWork waits for what plugins have passed to runDetachedWebhookWork.
func (h *Host) FinishDetachedWork(ctx context.Context) {
	h.tellEach(ctx, "sdk/detached-work.ts", "finished")
}

// Dispose runs the clean-ups that plugins have asked for through api.lifecycle.
func (h *Host) Dispose(ctx context.Context) {
	h.background.wait()
	for _, registration := range h.Of("registerRuntimeLifecycle") {
		for _, step := range []string{"cleanup", "dispose"} {
			if isFunction(registration.Arg(0).Get(step)) && registration.Plugin.Session.Err() == nil {
				_, err := registration.Invoke(ctx, engine.Invocation{Function: registration.Ref(0, step), Args: []any{map[string]any{"reason": "restart"}}})
				h.reportAny(err)
			}
		}
	}
	h.tellEach(ctx, "plugin/lifecycle.ts", "dispose")
}

// tellEach calls a function of the host script in the runtime of every plugin.
func (h *Host) tellEach(ctx context.Context, module, function string, args ...any) {
	for _, plugin := range h.Alive() {
		if plugin.Session.Err() == nil {
			_, err := plugin.Session.Invoke(ctx, engine.Invocation{Function: engine.Ref{Module: module}.At(function), Args: args})
			h.reportAny(err)
		}
	}
}

func (h *Host) reportAny(err error) {
	if err != nil {
		h.Report(diag.From(err, "plugin-threw"))
	}
}
