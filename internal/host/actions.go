package host

import (
	"slices"
	"strings"

	"openclaw/internal/host/registry"
)

// actions answer the API methods that act on a running host. Any other gets the answer of a host with no gateway.
var actions = map[string]func(*Host, *registry.Loaded, value) any{
	"emitAgentEvent":              (*Host).emitAgentEvent,
	"setRunContext":               (*Host).setRunContext,
	"getRunContext":               (*Host).getRunContext,
	"clearRunContext":             (*Host).clearRunContext,
	"enqueueNextTurnInjection":    (*Host).enqueueInjection,
	"scheduleSessionTurn":         (*Host).scheduleTurn,
	"unscheduleSessionTurnsByTag": (*Host).unscheduleTurns,
}

func (h *Host) act(action registry.Action) any {
	at := slices.IndexFunc(h.Plugins, func(plugin *registry.Loaded) bool { return plugin.ID == action.PluginID })
	if perform := actions[action.Method]; perform != nil && at >= 0 {
		return perform(h, h.Plugins[at], action.Input)
	}
	return nil
}

// Trimmed returns a string without the space around it, and "" for any other value.
func Trimmed(v value) string {
	return strings.TrimSpace(v.Text())
}
