package host

import (
	"cmp"
	"context"
	"maps"
	"strings"

	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
)

// An apiService answers one function of a running plugin's API. It may return all that engine.Invocation.Args may hold.
type apiService struct {
	// async gives the plugin a promise. Only an async service may wait, or call a plugin.
	async bool
	run   func(ctx context.Context, plugin *registry.Loaded, call engine.ServiceCall) (any, error)
}

// apiServices are named by their path below api, so "runtime.llm.complete" takes the place of that function's stand-in.
// The host script can call any of them with callService.
func (h *Host) apiServices() map[string]apiService {
	services := map[string]apiService{
		"emitAgentEvent":              action(h.emitAgentEvent),
		"setRunContext":               action(h.setRunContext),
		"getRunContext":               action(h.getRunContext),
		"clearRunContext":             action(h.clearRunContext),
		"enqueueNextTurnInjection":    action(h.enqueueInjection),
		"scheduleSessionTurn":         action(h.scheduleTurn),
		"unscheduleSessionTurnsByTag": action(h.unscheduleTurns),

		"runtime.agent.resolveAgentWorkspaceDir": action(func(*registry.Loaded, value) any { return h.WorkspaceDir }),
		"runtime.agent.resolveAgentDir": {run: func(_ context.Context, _ *registry.Loaded, call engine.ServiceCall) (any, error) {
			return h.agentDir(cmp.Or(Trimmed(Argument(call.Args.Items(), 1)), DefaultAgent)), nil
		}},
	}
	maps.Copy(services, h.modelServices())
	return services
}

// action is a service that takes one argument. Its nil leaves the answer of a host with no gateway.
func action(perform func(*registry.Loaded, value) any) apiService {
	return apiService{run: func(_ context.Context, plugin *registry.Loaded, call engine.ServiceCall) (any, error) {
		return perform(plugin, Argument(call.Args.Items(), 0)), nil
	}}
}

// engineServices wait for loading to end if they are async. The others answer undefined until then.
func (h *Host) engineServices() map[string]engine.Service {
	services, offered := map[string]engine.Service{}, h.apiServices()
	maps.Copy(offered, h.channelServices())
	for name, service := range offered {
		services[name] = engine.Service{Async: service.async, Run: func(ctx context.Context, call engine.ServiceCall) (any, error) {
			plugin, loaded := h.plugins.Load(call.Session)
			if !loaded && service.async {
				h.loading.RLock()
				plugin, loaded = h.plugins.Load(call.Session)
				h.loading.RUnlock()
			}
			if !loaded {
				return engine.Undefined{}, nil
			}
			return service.run(ctx, plugin.(*registry.Loaded), call)
		}}
	}
	return services
}

// Trimmed returns a string without the space around it, and "" for any other value.
func Trimmed(v value) string {
	return strings.TrimSpace(v.Text())
}
