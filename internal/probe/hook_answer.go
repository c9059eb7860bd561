package probe

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/dispatch"
	"openclaw/internal/jsonedit"
	"openclaw/internal/keys"
)

var hookAnswer = probe{
	name: "hook-answer", methods: []string{"on"},
	run: func(t *trial) string {
		hook := t.subject.Names[0]
		firing, err := t.stage.SampleFiring(hook, nil, nil)
		t.check("making an event", err)
		firing.Only = t.subject
		// The event is made to concern this handler.
		if tools := t.subject.Arg(2).Get("matcher").Items(); len(tools) > 0 {
			firing.Event, firing.Context["toolName"] = firing.Event.CopyObject().Set("toolName", tools[0]), tools[0]
		}
		for option, key := range map[string]string{"eligibleTriggers": "trigger", "eligibleDispatchKinds": "dispatchKind"} {
			if eligible := t.subject.Arg(2).Get(option).Strings(); len(eligible) > 0 {
				firing.Context[key] = eligible[0]
			}
		}
		handled := t.stage.Fire(t.ctx, firing).Handlers[0]
		if handled.Error != nil {
			t.note(hook, []any{firing.Event}, nil, handled.Error)
			t.check("the handler", handled.Error)
		}
		switch t.note(hook, []any{firing.Event}, handled.Answer, nil); {
		case handled.Status == dispatch.Skipped:
			t.skipf("%s", handled.Reason)
		case !dispatch.UsesAnswers(hook):
			return "it observes a sample event in time"
		case handled.Answer.Kind() == jsonedit.Null && hook == "before_agent_run":
			t.failf("the handler answered null, which blocks the run")
		case !handled.Answer.IsTruthy():
			return "it passes on a sample event in time"
		}
		t.judgeAnswer(hook, handled.Answer)
		return "it answers a sample event in time and in the right form"
	},
}

func (t *trial) judgeAnswer(hook string, answer value) {
	form := answerForms().Get(hook)
	t.expect("the answer", answer, shapeOf(form.CopyObject().Set("type", jsonedit.NewString("object")).String()))
	var known, ignored []string
	for key := range form.Get("properties").Members() {
		known = append(known, key)
	}
	for key := range answer.Members() {
		if !slices.Contains(known, key) {
			ignored = append(ignored, key)
		}
	}
	// Keys besides a real answer are harmless, unless one is a slip for a key that is missing.
	for _, key := range ignored {
		if meant := keys.Nearest(key, known); len(known) > 0 && len(ignored) == answer.Len() || meant != "" && answer.Get(meant) == nil {
			t.failf("OpenClaw ignores %q in an answer to %s, which may have: %s", key, hook, strings.Join(known, ", "))
		}
	}
}

//go:embed hook_answers.json5
var answerFormsText string

var answerForms = sync.OnceValue(func() value { return parsed(answerFormsText) })
