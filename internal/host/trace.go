package host

import (
	"context"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/host/hooks"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

// A trace collects the events of one turn. It travels in the turn's context.
type trace struct {
	mutex  sync.Mutex
	result *turn.Result
}

type traceKey struct{}

// record adds an event to the turn that ctx belongs to, if any, and passes it to Options.Trace.
func (h *Host) record(ctx context.Context, event turn.Event) {
	t, inTurn := ctx.Value(traceKey{}).(*trace)
	if !inTurn {
		return
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.result.Add(event); h.options.Trace != nil {
		h.options.Trace(event)
	}
}

// reportIn is Report for a failure that also belongs in the trace. It ignores nil.
func (h *Host) reportIn(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		problem := diag.From(err, "plugin-threw")
		h.Report(problem)
		h.record(ctx, turn.Event{Problem: problem})
	}
}

func (h *Host) recordHandler(ctx context.Context, hook string, handler *Handled, changed value) {
	if handler.Status == Skipped {
		return
	}
	run := &turn.HookRun{Name: hook, PluginID: handler.PluginID, Answer: handler.Answer, Changed: changed}
	if handler.Error != nil {
		run.Error = handler.Error.Message
	}
	if h.record(ctx, turn.Event{Hook: run}); handler.Error != nil {
		h.record(ctx, turn.Event{Problem: handler.Error})
	} else if ctx.Value(traceKey{}) != nil && handler.Answer.IsTruthy() {
		if fault := hooks.AnswerFault(hook, handler.Answer); fault != "" {
			h.reportIn(ctx, diag.Warningf("invalid-hook-answer", "%s: %s", hook, fault).At(handler.Registration.Position()))
		}
	}
}

// changes returns the members of a hook's result that differ from the result before, or else from the event.
func changes(rule hooks.Hook, event, before, after value) (changed value) {
	// A gate that lets the run pass changes nothing.
	if rule.TakesNull && !rule.IsFinal(after) {
		return nil
	}
	for key, member := range after.Members() {
		if !jsonedit.Equal(member, before.Get(key).Or(event.Get(key))) {
			changed = changed.CopyObject().Set(key, member)
		}
	}
	return changed
}
