package probe

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

// scriptModel names the model of a case, as `plugins chat --script` does.
const scriptModel = "builtin/script"

// A turnLog holds the model of one case, and the steps of its turns.
type turnLog struct {
	// Without a script or a model, the message is repeated.
	script *turn.Script
	model  string
	// sessions are those that the conversation has used, also in earlier cases.
	sessions []string

	mutex  sync.Mutex
	events []turn.Event
}

func (l *turnLog) add(event turn.Event) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.events = append(l.events, event); event.Request != nil && !slices.Contains(l.sessions, event.Request.SessionKey) {
		l.sessions = append(l.sessions, event.Request.SessionKey)
	}
}

func (l *turnLog) result() *turn.Result {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	result := turn.NewResult()
	for _, event := range l.events {
		result.Add(event)
	}
	return result
}

func (s *caseStage) followTurns(options *host.Options) {
	options.Model = scriptModel
	options.ResolveModel = func(ctx context.Context, h *host.Host, provider, model string) (turn.Model, error) {
		switch log := s.current.Load().turns; {
		case log.script != nil:
			return log.script, nil
		case log.model == "":
			return turn.Echo{}, nil
		case provider+"/"+model == scriptModel:
			provider, model, _ = strings.Cut(log.model, "/")
		}
		return host.Providers{}.Resolve(ctx, h, provider, model)
	}
	report := options.Report
	options.Report = func(problem *diag.Diagnostic) {
		report(problem)
		s.current.Load().turns.add(turn.Event{Problem: problem})
	}
	options.Trace = func(event turn.Event) {
		if event.Problem == nil {
			s.current.Load().turns.add(event)
		}
	}
}

// nextTurnLog ends the conversation so far if the case begins another.
func (s *caseStage) nextTurnLog(each value) *turnLog {
	last, next := s.current.Load().turns, &turnLog{model: each.Get("model").Text()}
	last.mutex.Lock()
	defer last.mutex.Unlock()
	if next.sessions = slices.Clone(last.sessions); each.Get("message").Or(each.Get("request")) != nil && !each.Get("continue").IsTrue() {
		for _, key := range next.sessions {
			s.DeleteSession(key)
		}
		next.sessions = nil
	}
	if answers := each.Get("script"); answers != nil {
		// ReadCases has checked it.
		next.script, _ = turn.NewScript(answers)
	}
	return next
}

func (c *caseRun) turnCase() string {
	message := turn.FromOwner(c.given.Get("message").Text())
	message.ModelName = c.turns.model
	own, err := c.stage.Turn(c.ctx, message, turn.Delivery{Deliver: func(context.Context, turn.Reply) (string, error) { return rand.Text(), nil }})
	c.check("the turn", err)
	c.stage.AwaitHooks(c.ctx)
	result := c.turns.result()
	// The log also has the replies of sub-agents.
	result.Replies = own.Replies
	c.noteTurn(result)
	return c.checkTurn(c.given.Get("expect"), result, nil)
}

func (c *caseRun) noteTurn(result *turn.Result) {
	for _, call := range result.ToolCalls {
		c.note(call.Name, []any{call.Args}, call.Result, nil)
	}
	for _, problem := range result.Diagnostics {
		if problem.Severity == diag.Warning {
			c.calls = append(c.calls, "warning: "+problem.Message)
		}
	}
}

// checkTurn holds a turn, with any further members, to what is wanted of it.
func (c *caseRun) checkTurn(wanted value, result *turn.Result, more value) string {
	for _, problem := range result.Diagnostics {
		if problem.Severity == diag.Error && wanted.Get("diagnostics") == nil {
			panic(verdict{status: Fail, message: strings.TrimSpace(problem.Message + "\n" + problem.Fix), at: problem.Position, trace: problem.Trace})
		}
	}
	seen := c.compare(wanted, jsonedit.From(result).With(more))
	if script := c.turns.script; script != nil && script.Unused() > 0 {
		c.failf("the model was not asked for the last %d of the script's answers", script.Unused())
	}
	return seen
}
