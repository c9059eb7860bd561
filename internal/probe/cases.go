package probe

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// runCases gives all cases one runtime, so that a case can build on those before it.
func (r *runner) runCases(ctx context.Context) error {
	if len(r.Cases.all()) == 0 {
		return nil
	}
	s, err := r.open(ctx, registry.Full, realAccess)
	if err != nil {
		return err
	}
	defer s.Close()
	defer s.start(ctx, nil)()
	for _, each := range r.Cases.all() {
		subject := cmp.Or(each.Get("tool").Text(), each.Get("hook").Text())
		t := &trial{ctx: ctx, runner: r, stage: s, isCase: true, outcome: &Outcome{
			Name: cmp.Or(each.Get("name").Text(), "case of "+subject), Subject: subject, Position: r.Cases.document.Position(each),
		}}
		if err := t.run(func() string { return t.runCase(each) }); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) runCase(each value) string {
	var result value
	if each.Get("hook") != nil {
		result = t.fireCase(each)
	} else if result = t.callCase(each); each.Get("error") != nil {
		return "it failed as expected"
	}
	if each.Get("expect") == nil {
		return "it ran, and the case expects no particular result"
	}
	if fault := difference("the result", each.Get("expect"), result); fault != "" {
		t.failf("%s", fault)
	}
	return "it gave the expected result"
}

// callCase fails a tool that cannot be reached, where a probe would skip: the author has said that it works.
func (t *trial) callCase(each value) value {
	name, wanted := each.Get("tool").Text(), each.Get("error")
	result, err := t.stage.CallNamed(t.ctx, name, host.ToolCall{ID: "test-call", Args: each.Get("args")})
	t.note(name, []any{cmp.Or(each.Get("args"), jsonedit.NewObject())}, result, err)
	var problem *diag.Diagnostic
	if err != nil {
		problem = diag.From(err, "plugin-threw")
	} else if result.Get("isError").IsTrue() && each.Get("expect", "isError") == nil {
		problem = diag.Errorf("plugin-threw", "%s", result.Get("content"))
	}
	switch {
	case problem == nil && wanted != nil:
		t.failf("%s succeeded, and was expected to fail with %s", name, wanted)
	case problem == nil:
	case wanted == nil || problem.Code == "unknown-tool":
		panic(verdict{status: Fail, message: strings.TrimSpace(name + " failed: " + problem.Message + "\n" + problem.Fix), at: problem.Position})
	case !strings.Contains(problem.Message, wanted.Text()):
		t.failf("%s was expected to fail with %s, and failed with: %s", name, wanted, problem.Message)
	}
	return result
}

func (t *trial) fireCase(each value) value {
	hook := each.Get("hook").Text()
	firing, err := t.stage.SampleFiring(hook, each.Get("event"), each.Get("context"))
	if err != nil {
		problem := diag.From(err, "")
		t.failf("%s\n%s", problem.Message, problem.Fix)
	}
	fired := t.stage.Fire(t.ctx, firing)
	if t.note(hook, []any{firing.Event}, fired.Result, nil); len(fired.Handlers) == 0 {
		t.failf("nothing handles %s", hook)
	}
	for _, handler := range fired.Handlers {
		if handler.Error != nil {
			panic(verdict{status: Fail, message: "a handler failed: " + handler.Error.Message, at: handler.Error.Position})
		}
	}
	return fired.Result
}

// difference names the first place where got falls short. An object may have more keys, and null also matches nothing.
func difference(path string, wanted, got value) string {
	switch kind := wanted.Kind(); {
	case kind == jsonedit.Object && got.Kind() == kind:
		for key, member := range wanted.Members() {
			if fault := difference(strings.TrimPrefix(path+".", "the result.")+key, member, got.Get(key)); fault != "" {
				return fault
			}
		}
	case kind == jsonedit.Array && got.Kind() == kind && got.Len() == wanted.Len():
		for i, item := range wanted.Items() {
			if fault := difference(fmt.Sprintf("%s[%d]", path, i), item, got.Items()[i]); fault != "" {
				return fault
			}
		}
	case !jsonedit.Equal(wanted, cmp.Or(got, jsonedit.NewNull())):
		return fmt.Sprintf("%s is %s, and was expected to be %s", path, abridged(shown(got)), abridged(shown(wanted)))
	}
	return ""
}
