package probe

import (
	"openclaw/internal/host"
	"openclaw/internal/host/hooks"
	"openclaw/internal/jsonedit"
)

var hookAnswer = probe{
	name: "hook-answer", methods: []string{"on"},
	run: func(t *trial) string {
		hook := t.subject.Names[0]
		firing, err := t.stage.SampleFiring(hook, nil, nil)
		t.check("making an event", err)
		if firing.Only = t.stage.ServedHandler(t.ctx, t.subject); firing.Only == nil {
			t.failf("the handler never runs: %s", host.OnlyInFullCopy)
		}
		// The event is made to concern this handler.
		if tools := t.subject.Arg(2).Get("matcher").Items(); len(tools) > 0 {
			firing.Event, firing.Context["toolName"] = firing.Event.CopyObject().Set("toolName", tools[0]), tools[0]
		}
		for option, key := range map[string]string{"eligibleTriggers": "trigger", "eligibleDispatchKinds": "dispatchKind"} {
			if eligible := t.subject.Arg(2).Get(option).Strings(); len(eligible) > 0 {
				firing.Context[key] = eligible[0]
			}
		}
		if hook == "gateway_start" {
			t.watchTimers()
		}
		handled := t.stage.Fire(t.ctx, firing).Handlers[0]
		if handled.Error != nil {
			t.note(hook, []any{firing.Event}, nil, handled.Error)
			t.check("the handler", handled.Error)
		}
		switch t.note(hook, []any{firing.Event}, handled.Answer, nil); {
		case handled.Status == host.Skipped:
			t.skipf("%s", handled.Reason)
		case hook == "gateway_start":
			t.requireNoIntervalAfterShutdown()
			return "it observes a sample event in time, and leaves no interval after a shutdown"
		case !hooks.Table[hook].UsesAnswers():
			return "it observes a sample event in time"
		case handled.Answer.Kind() == jsonedit.Null && hook == "before_agent_run":
			t.failf("the handler answered null, which blocks the run")
		case !handled.Answer.IsTruthy():
			return "it passes on a sample event in time"
		}
		if fault := hooks.AnswerFault(hook, handled.Answer); fault != "" {
			t.failf("%s", fault)
		}
		return "it answers a sample event in time and in the right form"
	},
}

// requireNoIntervalAfterShutdown passes over an interval that keeps nothing alive, which may serve the whole process.
func (t *trial) requireNoIntervalAfterShutdown() {
	t.stage.shutDown(t.ctx)
	for _, left := range t.pendingTimers() {
		if left.repeats && left.referenced {
			panic(verdict{status: Fail, at: left.at, message: "the handler left an interval running after the plugin had stopped\nClear it in gateway_stop, or move it into a service."})
		}
	}
}
