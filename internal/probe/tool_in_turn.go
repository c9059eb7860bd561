package probe

import (
	"cmp"
	"context"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// A turn runs a tool in a second copy of the plugin. If the tool fails there, the probe tries the first copy too.
var toolInTurn = probe{
	name: "tool-in-turn", methods: []string{"registerTool"},
	parts: func(t *trial) (names []string) {
		tools, release, err := t.stage.ToolsOf(t.ctx, t.subject)
		defer release()
		if err != nil {
			t.refused("its factory", diag.From(err, "plugin-threw"), false)
		}
		for _, tool := range tools {
			names = append(names, tool.Name)
		}
		if len(names) == 0 {
			t.skipf("its factory makes no tool under this config")
		}
		return names
	},
	run: func(t *trial) string {
		tool := t.servedTool()
		args, madeUp := schema.MakeUp(tool.Parameters, nil, schema.Required)
		args = withDefaults(tool.Parameters, args)
		problem := t.callInTurn(tool, args)
		if problem == nil {
			return "it answers in a turn"
		}
		// A tool may need one of its optional arguments, so a call without them is made up too.
		isMadeUp := len(madeUp) > 0 || tool.Parameters.Get("properties").Len() > 0 || tool.Parameters.Get("anyOf").Or(tool.Parameters.Get("oneOf")) != nil
		switch {
		case problem.Code == host.CallBlocked || problem.Code == host.NeedsApproval:
			t.skipf("a hook or a policy stopped the call: %s", problem.Message)
		case problem.Code == host.InvalidArguments || problem.Code == "invalid-tool-output" && isMadeUp:
			t.skipf("made-up arguments do not suit it: %s", problem.Message)
		}
		refusal := judged(func() string { t.refused(t.part, problem, isMadeUp); return "" })
		if problem.Code == "plugin-threw" && !refusal.isSlip && t.stage.obstacles().current == "" && t.stage.obstacles().whileLoading == "" {
			t.compareWithGateway(tool, args, problem)
		}
		panic(refusal)
	},
}

const secondCopy = "A turn runs it in a second copy of the plugin, whose services never start and which shares no variable with the first."

// compareWithGateway fails a tool that gets further in the full copy than it does, before and after, in a turn.
func (t *trial) compareWithGateway(tool *host.Tool, args value, inTurn *diag.Diagnostic) {
	how := "works"
	if direct := t.callDirectly(args, true); direct != nil {
		if t.stage.obstacles().current == "" || direct.Message == inTurn.Message {
			return
		}
		how = "gets as far as isolation allows"
	}
	if again := t.callInTurn(tool, args); again != nil && again.Position == inTurn.Position && t.stage.obstacles().current == "" {
		panic(verdict{status: Fail, at: inTurn.Position, trace: inTurn.Trace, message: t.part + " " + how + " through /tools/invoke and fails in a turn: " + inTurn.Message +
			"\n" + secondCopy + " Let the tool open what it needs, or share that through globalThis."})
	}
}

// turnTools is what a stage has learnt of the tools that a turn gets.
type turnTools struct {
	byName map[string]*host.Tool
	// failure is that of the second copy's load or of one of its factories, or nil.
	failure *diag.Diagnostic
	// areUnreachable is set once a hook has ended a turn, or held it up, before the model could call a tool.
	areUnreachable bool
}

// servedTool ends the trial unless a turn has the tool.
func (t *trial) servedTool() *host.Tool {
	known := &t.stage.tools
	if known.byName == nil {
		known.byName = map[string]*host.Tool{}
		// What the other factories do is not this tool's fault.
		defer t.stage.swapLate(t.stage.swapLate(nil))
		for _, problem := range t.stage.reportedDuring(func() {
			tools, release := t.stage.Tools(t.ctx, host.Caller{}, "")
			defer release()
			for _, tool := range tools {
				known.byName[tool.Name] = tool
			}
		}) {
			if problem.Severity == diag.Error {
				known.failure = cmp.Or(known.failure, problem)
			}
		}
	}
	if tool := known.byName[t.part]; tool != nil {
		return tool
	}
	if known.failure != nil {
		t.check("making "+t.part+" for a turn", known.failure)
	}
	t.failf("%s exists for /tools/invoke and is missing in a turn\n%s Register it in every mode, and let its factory depend on neither.", t.part, secondCopy)
	return nil
}

func (t *trial) toolSession() string { return "agent:" + host.DefaultAgent + ":probe-" + t.part }

// callInTurn returns why the tool threw or reported an error, or nil.
func (t *trial) callInTurn(tool *host.Tool, args value) *diag.Diagnostic {
	if t.stage.tools.areUnreachable {
		return t.callDirectly(args, false)
	}
	t.stage.beginStep()
	ctx, stop := t.patiently()
	defer stop()
	late, message, wasAsked := t.stage.swapLate(nil), turn.FromOwner("Use "+t.part+"."), false
	message.SessionKey = t.toolSession()
	message.Model = modelFunc(func(request *turn.Request) (value, error) {
		if wasAsked {
			// The rest of a turn is for turn-hook.
			stop()
			return nil, context.Canceled
		}
		// What the hooks have met so far is not the tool's.
		wasAsked = true
		t.stage.beginStep()
		t.stage.swapLate(late)
		return turn.Assistant("", request.Route(turn.Call{ID: "probe-call", Name: t.part, Args: args})), nil
	})
	result, ended := t.stage.TurnWith(ctx, message, tool.Registration)
	at := slices.IndexFunc(result.Events, func(event turn.Event) bool { return event.ToolCall != nil })
	if at < 0 {
		t.stage.tools.areUnreachable = true
		t.stage.swapLate(late)
		return t.callDirectly(args, false)
	}
	call, name := result.Events[at].ToolCall, "in a turn: "+t.part
	switch failure := call.Failure; {
	case failure == nil:
		return t.failureOf(name, args, call.Result, nil)
	case failure.Code == "unknown-tool":
		// A hook has narrowed the tools, or the schema is bad.
		return t.callDirectly(args, false)
	case ended != nil && diag.From(ended, "").Code == abandoned:
		return t.failureOf(name, args, nil, ended)
	}
	return t.failureOf(name, args, nil, call.Failure)
}

// callDirectly calls the tool outside a turn, in the copy of /tools/invoke or else in a turn's.
func (t *trial) callDirectly(args value, viaGateway bool) *diag.Diagnostic {
	t.stage.beginStep()
	ctx, stop := t.patiently()
	defer stop()
	result, err := t.stage.CallNamed(ctx, t.part, host.ToolCall{Caller: host.Caller{SessionKey: t.toolSession(), ViaGateway: viaGateway}, ID: "probe-call", Args: args})
	if viaGateway {
		return t.failureOf("through /tools/invoke: "+t.part, args, result, err)
	}
	return t.failureOf(t.part, args, result, err)
}

// failureOf notes a call, and returns why it failed or nil.
func (t *trial) failureOf(name string, args, result value, err error) *diag.Diagnostic {
	t.note(name, []any{args}, result, err)
	switch details := result.Get("details"); {
	case err != nil:
		return diag.From(err, "plugin-threw")
	case result.Get("isError").IsTrue() || details.Get("error").IsTruthy() || details.Get("ok").IsFalse() || details.Get("success").IsFalse() ||
		slices.Contains(failedStatuses, details.Get("status").Text()):
		return diag.Errorf("plugin-threw", "%s", abridged(cmp.Or(turn.TextOf(result), result.String())))
	}
	return nil
}

// failedStatuses are among those that OpenClaw counts as a tool's failure.
var failedStatuses = []string{"error", "failed", "failure", "unavailable"}

// A modelFunc is a model that a probe plays.
type modelFunc func(*turn.Request) (value, error)

func (f modelFunc) Complete(_ context.Context, request *turn.Request) (*jsonedit.Value, error) {
	request.Started()
	return f(request)
}
