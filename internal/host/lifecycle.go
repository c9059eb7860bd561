package host

import (
	"context"

	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// Settle waits for the events that are on their way, for timers with no delay, and for rejections to be noticed.
func (h *Host) Settle(ctx context.Context) {
	h.background.wait()
	for _, plugin := range h.Alive() {
		_ = plugin.Session.Call(ctx, "turn", nil, new(any))
	}
}

// A Startup says how the plugins are started.
type Startup struct {
	// IsFirst is set when the gateway itself is starting, and not for a reload.
	IsFirst bool
	// Serving, if set, is called when the plugins can take requests, before gateway_start.
	Serving func()
	// Except is a handler of gateway_start or gateway_stop that the caller runs itself.
	Except *registry.Registration
}

// StartUp does what a gateway does at its start: accounts, services, then gateway_start. What fails goes to Report.
// The host starts nothing that another mode than full has registered.
func (h *Host) StartUp(ctx context.Context, startup Startup) {
	h.startup = &startup
	if h.options.Mode == registry.Full {
		h.startAccounts(ctx)
	}
	for _, registration := range h.Services() {
		if h.options.Mode == registry.Full {
			h.services = append(h.services, h.StartService(ctx, registration))
		}
	}
	if startup.Serving != nil {
		startup.Serving()
	}
	h.fireLifecycle(ctx, "gateway_start", object{"port": h.options.Port})
	if startup.IsFirst {
		h.fireLifecycle(ctx, "cron_reconciled", object{"reason": "startup", "enabled": true})
	}
}

// The reasons for a shutdown. Sessions outlast a replacement.
const (
	Stopping = "gateway stopping"
	Replaced = "plugin replacement"
)

// ShutDown undoes StartUp: detached work, gateway_stop, session_end, services, accounts, and then the plugins' own clean-ups.
// The runtimes stay until Close, for responses that are still open.
func (h *Host) ShutDown(ctx context.Context, reason string) {
	defer h.end()
	h.AwaitDetached(ctx)
	h.fireLifecycle(ctx, "gateway_stop", object{"reason": reason})
	if reason != Replaced {
		h.endSessions(ctx)
	}
	h.StopServices(ctx, h.services)
	h.Accounts.StopAll(ctx)
	h.dispose(ctx)
}

func (h *Host) fireLifecycle(ctx context.Context, hook string, event object) {
	if h.options.Mode != registry.Full || h.startup == nil {
		return
	}
	about := with(h.GatewayContext(), object{"port": h.options.Port})
	if hook == "cron_reconciled" {
		about["abortSignal"] = engine.Signal{}
	}
	h.Fire(ctx, Firing{Hook: hook, Event: jsonedit.From(event), Context: about, Scope: h.lifetime, Except: h.startup.Except})
}

// Done is closed when the host has been shut down or closed.
func (h *Host) Done() <-chan struct{} { return h.lifetime.Done() }

// dispose runs the clean-ups that plugins have asked for through api.lifecycle.
func (h *Host) dispose(ctx context.Context) {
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
