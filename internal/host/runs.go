package host

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

// runs holds what plugins have said of agent runs.
type runs struct {
	mutex    sync.Mutex
	events   map[string]int
	contexts map[runSlot]value
}

type runSlot struct{ plugin, run, namespace string }

func slotOf(plugin *registry.Loaded, input value) runSlot {
	return runSlot{plugin.ID, Trimmed(input.Get("runId")), Trimmed(input.Get("namespace"))}
}

func (h *Host) setRunContext(plugin *registry.Loaded, patch value) any {
	h.runs.mutex.Lock()
	defer h.runs.mutex.Unlock()
	switch slot := slotOf(plugin, patch); {
	case slot.run == "" || slot.namespace == "":
		return false
	case patch.Get("unset").IsTrue():
		delete(h.runs.contexts, slot)
	case !isBounded(patch.Get("value")):
		return false
	default:
		h.runs.contexts[slot] = patch.Get("value")
	}
	return true
}

func (h *Host) getRunContext(plugin *registry.Loaded, input value) any {
	h.runs.mutex.Lock()
	defer h.runs.mutex.Unlock()
	return h.runs.contexts[slotOf(plugin, input)]
}

func (h *Host) clearRunContext(plugin *registry.Loaded, input value) any {
	h.runs.mutex.Lock()
	defer h.runs.mutex.Unlock()
	named := slotOf(plugin, input)
	maps.DeleteFunc(h.runs.contexts, func(slot runSlot, _ value) bool {
		return slot.plugin == named.plugin && slot.run == named.run && (named.namespace == "" || slot.namespace == named.namespace)
	})
	return nil
}

func (h *Host) emitAgentEvent(plugin *registry.Loaded, input value) any {
	run, stream, data := Trimmed(input.Get("runId")), Trimmed(input.Get("stream")), input.Get("data")
	refuse := func(reason string) any { return map[string]any{"emitted": false, "reason": reason} }
	switch {
	case run == "" || stream == "":
		return refuse("runId and stream are required")
	case !isBounded(data):
		return refuse("event data must be JSON-compatible")
	case plugin.Origin != discover.Bundled && !strings.HasPrefix(stream+".", plugin.ID+"."):
		return refuse("stream " + stream + " must be scoped to plugin " + plugin.ID)
	case data.Kind() != jsonedit.Object:
		data = jsonedit.NewObject().Set("value", data)
	}
	h.runs.mutex.Lock()
	defer h.runs.mutex.Unlock()
	h.runs.events[run]++
	event := map[string]any{
		"runId": run, "stream": stream, "seq": h.runs.events[run], "ts": now(),
		"data": data.CopyObject().Set("pluginId", jsonedit.NewString(plugin.ID)).Set("pluginName", jsonedit.NewString(plugin.Name)),
	}
	if session := Trimmed(input.Get("sessionKey")); session != "" {
		event["sessionKey"] = session
	}
	h.background.add(func() { h.deliverAgentEvent(event, run, stream) })
	return map[string]any{"emitted": true, "stream": stream}
}

func (h *Host) deliverAgentEvent(event map[string]any, run, stream string) {
	ctx := context.Background()
	h.tellEach(ctx, "plugin/agent-events.ts", "deliver", event)
	for _, subscription := range h.Of("registerAgentEventSubscription") {
		if streams := subscription.Arg(0).Get("streams").Strings(); len(streams) == 0 || slices.Contains(streams, stream) {
			_, err := subscription.Invoke(ctx, engine.Invocation{Function: subscription.Ref(0, "handle"), Args: []any{event, h.runContextOf(subscription.Plugin, run)}})
			h.reportAny(err)
		}
	}
}

func (h *Host) runContextOf(plugin *registry.Loaded, run string) map[string]any {
	bound := func(action func(*registry.Loaded, value) any) engine.Callback {
		return engine.Callback{Run: func(args []value) (any, error) {
			answer := action(plugin, jsonedit.NewObject().Set("runId", jsonedit.NewString(run)).Set("namespace", Argument(args, 0)).Set("value", Argument(args, 1)))
			if found, _ := answer.(value); found != nil {
				return found, nil
			}
			return engine.Undefined{}, nil
		}}
	}
	return map[string]any{"getRunContext": bound(h.getRunContext), "setRunContext": bound(h.setRunContext), "clearRunContext": bound(h.clearRunContext)}
}
