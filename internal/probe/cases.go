package probe

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine/network"
	"openclaw/internal/gateway"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
	"openclaw/internal/redact"
)

// lateWorkTime is how long a case waits for work that the plugin did not await, if it expects something of it.
const lateWorkTime = 2 * time.Second

// A caseStage is the one runtime of all cases, so that a case can build on those before it.
type caseStage struct {
	*stage
	hook *network.Hook
	// current is the latest case to have begun.
	current atomic.Pointer[caseRun]
	// routes is opened by the first case that needs it.
	routes *gateway.Attached
	// startProblems may explain why a route is missing.
	startProblems []*diag.Diagnostic
}

// A caseRun is one case, and what happens while it runs.
type caseRun struct {
	*trial
	on *caseStage
	// given is the case as the file has it.
	given    value
	requests *requestLog
	turns    *turnLog
}

func nameOf(each value) (name, subject string) {
	subject = cmp.Or(each.Get("tool").Text(), each.Get("hook").Text(), each.Get("request", "path").Text())
	return cmp.Or(each.Get("name").Text(), "case of "+cmp.Or(subject, each.Get("message").String())), subject
}

func (r *runner) runCases(ctx context.Context) error {
	chosen := slices.DeleteFunc(slices.Clone(r.Cases.all()), func(each value) bool { name, _ := nameOf(each); return !r.selects(name) })
	if len(chosen) == 0 {
		return nil
	}
	s := new(caseStage)
	// If no case uses the network, neither does the start.
	var first value
	if !slices.ContainsFunc(chosen, func(each value) bool { return each.Get("http") == nil }) {
		first = chosen[0]
	}
	starting := &caseRun{requests: r.Cases.newRequestLog(first), turns: new(turnLog)}
	s.current.Store(starting)
	if err := s.open(ctx, r, chosen); err != nil {
		return err
	}
	defer s.Close()
	defer s.start(ctx, nil)()
	defer func() { s.routes.Close() }()
	s.drain(ctx, starting.requests)
	s.startProblems = starting.turns.result().Diagnostics
	if fault := starting.requests.unanswered(); fault != "" {
		r.add(&Outcome{Name: "start", Status: Fail, Message: fault, Position: r.Cases.document.Position(r.Cases.get("http").Or(first))})
	}
	for i, each := range chosen {
		c := &caseRun{on: s, given: each, requests: r.Cases.newRequestLog(each), turns: s.nextTurnLog(each)}
		c.trial = &trial{ctx: ctx, runner: r, stage: s.stage, isCase: true, isSettled: i > 0, outcome: &Outcome{Position: r.Cases.document.Position(each)}}
		c.outcome.Name, c.outcome.Subject = nameOf(each)
		c.outcome.mustRun = !each.Get("maySkip").IsTrue()
		if err := c.run(c.steps); err != nil {
			return err
		}
	}
	return nil
}

func (s *caseStage) open(ctx context.Context, r *runner, chosen []value) (err error) {
	anyHas := func(key string) bool {
		return slices.ContainsFunc(chosen, func(each value) bool { return each.Get(key) != nil })
	}
	apart := &runner{Options: r.Options}
	if anyHas("request") {
		if apart.Project, err = withChannels(r.Project, r.Cases.input("channels")); err != nil {
			return diag.From(err, "invalid-test-cases").At(r.Cases.document.Position(r.Cases.input("channels")))
		}
	}
	s.stage, err = apart.open(ctx, registry.Full, realAccess, func(p *project.Project, options *host.Options) {
		if anyHas("http") || anyHas("expectRequests") || r.Cases.get("http") != nil {
			s.hook = hookOn(func() *requestLog { return s.current.Load().requests })
			p.Engine.HTTP = s.hook
		}
		if anyHas("message") || anyHas("request") {
			s.followTurns(options)
		}
	})
	return err
}

// drain lets the requests that nothing waits for end under the mocks that they began with.
func (s *caseStage) drain(ctx context.Context, log *requestLog) {
	// A service may poll without end.
	const maxRounds = 10
	for round, seen := 0, -1; s.hook != nil && round < maxRounds && seen != len(log.all()); round++ {
		seen = len(log.all())
		s.Settle(ctx)
		waitUntil(ctx, lateWorkTime, func() bool { return s.hook.Pending() == 0 })
	}
}

// waitUntil returns once isDone, or after a time.
func waitUntil(ctx context.Context, limit time.Duration, isDone func() bool) {
	for began := time.Now(); !isDone() && ctx.Err() == nil && time.Since(began) < limit; {
		time.Sleep(2 * time.Millisecond)
	}
}

func (c *caseRun) steps() string {
	c.on.current.Store(c)
	v := judged(c.act)
	if v.status == Pass {
		waitUntil(c.ctx, lateWorkTime, func() bool { return c.requests.unanswered() != "" || judged(c.checkRequests).status == Pass })
	}
	c.on.drain(c.ctx, c.requests)
	for _, record := range c.requests.all() {
		c.calls = append(c.calls, record.Method+" "+record.URL+" → "+cmp.Or(record.Failure, strconv.Itoa(record.Status)))
		for _, secret := range redact.InURL(record.URL) {
			c.secrets = append(c.secrets, secret.Text)
		}
	}
	// It is the likely cause of any other failure.
	if fault := c.requests.unanswered(); fault != "" {
		c.failf("%s", fault)
	}
	if v.status != Pass {
		panic(v)
	}
	if seen := c.checkRequests(); c.given.Get("expect").Or(c.given.Get("error")) == nil && seen != "" {
		return seen
	}
	return v.message
}

func (c *caseRun) act() string {
	var result value
	switch {
	case c.given.Get("message") != nil:
		return c.turnCase()
	case c.given.Get("request") != nil:
		return c.routeCase()
	case c.given.Get("hook") != nil:
		result = c.fireCase(c.given)
	default:
		if result = c.callCase(c.given); c.given.Get("error") != nil {
			return "it failed as expected"
		}
	}
	return c.compare(c.given.Get("expect"), result)
}

func (t *trial) compare(wanted, got value) string {
	if wanted == nil {
		return "it ran, and the case expects no particular result"
	}
	if fault := difference("the result", wanted, got); fault != "" {
		panic(verdict{status: Fail, message: fault, diff: diffOf(wanted, got)})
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
		panic(verdict{status: Fail, message: strings.TrimSpace(name + " failed: " + problem.Message + "\n" + problem.Fix), at: problem.Position, trace: problem.Trace})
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
			panic(verdict{status: Fail, message: "a handler failed: " + handler.Error.Message, at: handler.Error.Position, trace: handler.Error.Trace})
		}
	}
	return fired.Result
}
