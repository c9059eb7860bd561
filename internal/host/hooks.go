package host

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/hooks"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
)

// A Firing is one occurrence of a typed hook.
type Firing struct {
	Hook  string
	Event *jsonedit.Value
	// Context is each handler's second argument, and Scope how long its callbacks last, as in engine.Invocation.
	Context map[string]any
	Scope   context.Context
	// Only, if set, is the one handler to run, and Except one to leave out.
	Only, Except *registry.Registration
	// InFullCopy keeps an agent's hook from going to the discovery copy.
	InFullCopy bool
}

// Fired is what came of a firing.
type Fired struct {
	// Result is the handlers' answers as the host combines them, or nil.
	Result   *jsonedit.Value `json:"result"`
	Handlers []*Handled      `json:"handlers"`
	// Failure is set when a handler of a hook that fails closed has failed, so that the host would not go on.
	Failure *diag.Diagnostic `json:"-"`
}

// Status is how a handler ended.
type Status string

// The statuses.
const (
	Ran     Status = "ran"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Handled is one handler's part in a firing.
type Handled struct {
	Registration *registry.Registration `json:"-"`
	PluginID     string                 `json:"pluginId"`
	Priority     float64                `json:"priority"`
	Status       Status                 `json:"status"`
	Answer       *jsonedit.Value        `json:"answer,omitempty"`
	// Reason says why it was skipped.
	Reason string `json:"reason,omitempty"`
	// NeedsConversation marks a handler that was dropped for want of hooks.allowConversationAccess.
	NeedsConversation bool             `json:"-"`
	Error             *diag.Diagnostic `json:"error,omitempty"`
	// Position is set by RunHook.
	diag.Position
}

// Fire runs the handlers of a hook by the host's rules for it. Each failure also goes to Report.
func (h *Host) Fire(ctx context.Context, firing Firing) *Fired {
	rule := hooks.Table[firing.Hook]
	fired := &Fired{Handlers: h.handlersOf(ctx, firing)}
	if rule.Merge == nil {
		h.fireTogether(ctx, firing, rule, fired)
		return fired
	}
	stopped := ""
	for _, handler := range fired.Handlers {
		if handler.Reason = cmp.Or(handler.Reason, stopped); handler.Reason != "" {
			continue
		}
		if passed := fired.Result.Get(rule.Threaded); rule.Threaded != "" && passed != nil {
			firing.Event = firing.Event.CopyObject().Set(rule.Threaded, passed)
		}
		edited := h.run(ctx, handler, firing, rule)
		answer, before := handler.Answer, fired.Result
		if rule.Threaded == "" {
			firing.Event = edited.Or(firing.Event)
		} else if member := edited.Get(rule.Threaded); member != nil && !jsonedit.Equal(member, firing.Event.Get(rule.Threaded)) {
			// An edit in place has the effect of returning the edited member.
			answer = jsonedit.NewObject().Set(rule.Threaded, member).With(answer)
		}
		switch {
		case handler.Error != nil && rule.FailsClosed:
			fired.Result, fired.Failure, stopped = nil, handler.Error, "an earlier handler failed, and this hook fails closed"
		case answer.Kind() > jsonedit.Null || answer != nil && rule.TakesNull:
			fired.Result = rule.Merge(fired.Result, hooks.Answer{Value: answer, PluginID: handler.PluginID, Event: firing.Event})
			if rule.IsFinal != nil && rule.IsFinal(fired.Result) {
				stopped = "an earlier handler gave a final answer"
			}
		}
		h.recordHandler(ctx, firing.Hook, handler, changes(rule, firing.Event, before, fired.Result))
	}
	return fired
}

func (h *Host) fireTogether(ctx context.Context, firing Firing, rule hooks.Hook, fired *Fired) {
	var running sync.WaitGroup
	for _, handler := range fired.Handlers {
		if handler.Reason == "" {
			// They overlap, but each starts in its turn.
			turn, started := context.WithCancel(context.Background())
			running.Go(func() {
				defer started()
				h.run(engine.WhenTaken(ctx, started), handler, firing, rule)
			})
			<-turn.Done()
		}
	}
	running.Wait()
	for _, handler := range fired.Handlers {
		h.recordHandler(ctx, firing.Hook, handler, nil)
	}
	if rule.Collected {
		var evaluations []value
		for _, handler := range fired.Handlers {
			evaluations = append(evaluations, evaluation(handler))
		}
		fired.Result = jsonedit.NewArray(evaluations...)
	}
}

func evaluation(handler *Handled) value {
	plugin := jsonedit.NewString(handler.PluginID)
	listed := jsonedit.NewObject().Set("evaluatorId", handler.Registration.Arg(2).Get("registrationId").Or(plugin)).Set("pluginId", plugin)
	switch {
	case handler.Error != nil:
		return listed.Set("status", jsonedit.NewString("error")).Set("error", jsonedit.NewString(handler.Error.Message))
	case handler.Answer.IsTruthy():
		return listed.Set("status", jsonedit.NewString("completed")).Set("result", handler.Answer)
	}
	return listed.Set("status", jsonedit.NewString("skipped"))
}

// handlersOf lists the handlers in the order in which they run. Those that are not meant for the event have a Reason.
func (h *Host) handlersOf(ctx context.Context, firing Firing) []*Handled {
	handlers := []*Handled{}
	candidates := []*registry.Registration{firing.Only}
	if firing.Only == nil {
		candidates = h.serving(ctx, hooks.Table[firing.Hook].InAgent && !firing.InFullCopy, "on")
	}
	for _, registration := range candidates {
		if registration.Names[0] == firing.Hook && registration != firing.Except {
			handlers = append(handlers, &Handled{
				Registration: registration, PluginID: registration.Plugin.ID, Priority: registration.Priority.Number(),
				Status: Skipped, Reason: whyNotMeant(registration.Arg(2), firing),
			})
		}
	}
	slices.SortStableFunc(handlers, func(a, b *Handled) int { return cmp.Compare(b.Priority, a.Priority) })
	return handlers
}

// RunHook fires a hook with a sample, changed as SampleFiring does. It warns of ill-formed answers, and also lists dropped handlers.
func (h *Host) RunHook(ctx context.Context, hook string, event, context *jsonedit.Value) (*Fired, error) {
	firing, err := h.SampleFiring(hook, event, context)
	if err != nil {
		return nil, err
	}
	fired := h.Fire(ctx, firing)
	for _, handler := range fired.Handlers {
		handler.Position = handler.Registration.Position()
		if fault := hooks.AnswerFault(hook, handler.Answer); fault != "" {
			h.Report(diag.Warningf("invalid-hook-answer", "%s", fault).At(handler.Position))
		}
	}
	for _, handler := range h.Of("on") {
		if handler.Names[0] == hook && h.ServedHandler(ctx, handler) == nil {
			fired.Handlers = append(fired.Handlers, &Handled{
				PluginID: handler.Plugin.ID, Priority: handler.Priority.Number(), Status: Skipped, Reason: OnlyInFullCopy, Position: handler.Position(),
			})
		}
	}
	fired.Handlers = append(fired.Handlers, h.Dropped(hook)...)
	return fired, nil
}

// Dropped lists the handlers of a hook that the host refused to register. They have no Registration.
func (h *Host) Dropped(hook string) (dropped []*Handled) {
	for _, plugin := range h.Plugins {
		for _, attempt := range plugin.Attempts {
			if attempt.Method == "on" && attempt.Refusal != nil && attempt.Arg(0).Text() == hook {
				dropped = append(dropped, &Handled{
					PluginID: plugin.ID, Priority: attempt.Arg(2).Get("priority").Number(), Status: Skipped, Reason: attempt.Refusal.Message, Position: attempt.Position(),
					NeedsConversation: plugin.Release.Has(release.ConversationHooks, hook) && !plugin.Settings.Get("hooks", "allowConversationAccess").IsTrue(),
				})
			}
		}
	}
	return dropped
}

func whyNotMeant(options value, firing Firing) string {
	excludes := func(list, key string) bool {
		given, _ := firing.Context[key].(string)
		return options.Get(list).Len() > 0 && !slices.Contains(options.Get(list).Strings(), given)
	}
	switch hook := firing.Hook; {
	case strings.HasSuffix(hook, "_tool_call") && !covers(options.Get("matcher"), firing.Event.Get("toolName").Text()):
		return "its matcher does not name this tool"
	case hook == "before_agent_reply" && excludes("eligibleTriggers", "trigger"):
		return "its eligibleTriggers do not name this trigger"
	case hook == "reply_dispatch" && firing.Context["dispatchKind"] != nil && excludes("eligibleDispatchKinds", "dispatchKind"):
		return "its eligibleDispatchKinds do not name this kind"
	case hook == "before_prompt_build" && options.Get("requiresToolAuthority").IsTrue() != (firing.Context["toolAuthority"] != nil):
		return "it requires the tool authority of a turn"
	}
	return ""
}

func covers(matcher value, tool string) bool {
	return matcher.Kind() <= jsonedit.Null ||
		slices.ContainsFunc(matcher.Strings(), func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), tool) })
}

// run calls one handler. If later handlers share its event, it returns the event as the handler left it.
func (h *Host) run(ctx context.Context, handler *Handled, firing Firing, rule hooks.Hook) (edited value) {
	registration := handler.Registration
	if timeout := cmp.Or(configuredTimeout(registration), rule.Timeout); timeout > 0 && !rule.Synchronous {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeoutCause(ctx, h.Project.Engine.Limit(timeout), diag.Errorf("hook-timeout", "the %s handler did not answer within %s", firing.Hook, timeout))
		defer stop()
	}
	args := []any{firing.Event, firing.Context}
	if rule.Frozen {
		args[0] = engine.Frozen{Value: firing.Event}
	}
	if firing.Hook == "before_prompt_build" {
		active := engine.Answering(engine.Undefined{})
		active.Expired = "prompt hook invocation is no longer active"
		args[1] = with(firing.Context, object{"hookInvocation": object{"assertActive": active}})
	}
	returned, err := registration.Invoke(ctx, engine.Invocation{
		Function: registration.Ref(1), Args: args, Scope: firing.Scope, Synchronous: rule.Synchronous, ReadFirstArg: rule.Merge != nil && !rule.Isolated,
	})
	if err == nil && rule.Synchronous && returned.WasPromise {
		err = diag.Errorf("async-hook", "the %s handler returned a promise, and this hook is synchronous, so its answer is ignored", firing.Hook).
			At(registration.Position())
	}
	if err != nil {
		handler.Status, handler.Error = Failed, diag.From(err, "plugin-threw")
		h.Report(handler.Error)
		return nil
	}
	handler.Status, handler.Answer = Ran, returned.Value
	return returned.FirstArg
}

// configuredTimeout is the operator's for this hook or for the plugin, or else the author's, or else zero.
func configuredTimeout(registration *registry.Registration) time.Duration {
	settings := registration.Plugin.Settings.Get("hooks")
	milliseconds := cmp.Or(settings.Get("timeouts", registration.Names[0]).Number(), settings.Get("timeoutMs").Number(), registration.Arg(2).Get("timeoutMs").Number())
	return time.Duration(max(milliseconds, 0) * float64(time.Millisecond))
}
