package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
)

// The codes of the diagnostics with which Call refuses.
const (
	InvalidArguments = "invalid-arguments"
	CallBlocked      = "tool-call-blocked"
	NeedsApproval    = "tool-needs-approval"
)

// A ToolCall is one use of a tool.
type ToolCall struct {
	Caller
	ID   string
	Args *jsonedit.Value
}

// Call checks the arguments, asks the trusted policies and the hooks, executes the tool and checks its details.
// What the tool throws is an *engine.Thrown.
func (h *Host) Call(ctx context.Context, tool *Tool, call ToolCall) (*jsonedit.Value, error) {
	use := h.newToolUse(tool.Name, call)
	use.tool = tool
	use.checkArgs(ctx, !call.ViaGateway)
	use.admit(ctx)
	if use.execute(ctx); !call.ViaGateway {
		use.observe(ctx)
	}
	if use.err != nil {
		return nil, use.err
	}
	return use.result, nil
}

// CallNamed is Call for the tool that has a name.
func (h *Host) CallNamed(ctx context.Context, name string, call ToolCall) (*jsonedit.Value, error) {
	tools, release := h.Tools(ctx, call.Caller, name)
	defer release()
	if len(tools) == 0 {
		return nil, h.unknownTool(ctx, call.Caller, name)
	}
	return h.Call(ctx, tools[0], call)
}

// A toolUse is a call on its way through checkArgs, admit, execute and observe. After a failure only observe does anything.
type toolUse struct {
	ToolCall
	host *Host
	name string
	tool *Tool
	// isWrapper marks one of Tool Search's own tools.
	isWrapper bool
	began     time.Time
	result    value
	err       error
}

func (h *Host) newToolUse(name string, call ToolCall) *toolUse {
	call.Args = call.Args.Or(jsonedit.NewObject())
	return &toolUse{ToolCall: call, host: h, name: name, began: time.Now()}
}

func (u *toolUse) firing(hook string) Firing {
	ids := object{"toolName": strings.ToLower(u.name), "toolCallId": u.ID}
	about := object{"abortSignal": engine.Signal{}, "agentId": cmp.Or(u.AgentID, DefaultAgent), "sessionKey": u.session()}
	if r := u.run; r != nil {
		ids["runId"] = r.RunID
		about = with(about, present(object{
			"sessionId": r.sessionID, "channelId": r.To, "trace": r.traceIDs,
			"requester": present(object{"channel": r.Channel, "accountId": r.AccountID, "senderId": r.SenderID, "senderIsOwner": r.IsOwner}),
		}))
	}
	return Firing{Hook: hook, Event: jsonedit.From(ids).Set("params", u.Args), Context: with(about, ids), InFullCopy: u.ViaGateway}
}

// checkArgs coerces the arguments and checks their formats only for a direct call by a model.
func (u *toolUse) checkArgs(ctx context.Context, isDirect bool) {
	if u.err = cmp.Or(u.err, u.tool.schemaFault()); u.err != nil {
		return
	}
	if u.tool.preparesInput {
		var prepared *engine.Returned
		if prepared, u.err = u.tool.Registration.Invoke(ctx, engine.Invocation{Function: u.tool.ref.At("prepareArguments"), Args: []any{u.Args}}); u.err != nil {
			return
		}
		u.Args = prepared.Value.Or(u.Args)
	}
	input := u.tool.input
	if input != nil && isDirect {
		input = input.WithFormats()
		u.Args = input.Coerce(u.Args, u.tool.isTypeBox)
	}
	if problems := input.Explain(u.Args); problems != "" {
		u.err = diag.Errorf(InvalidArguments, "invalid arguments for %s: %s", u.name, problems)
	}
}

func (u *toolUse) admit(ctx context.Context) {
	if u.err == nil {
		firing := u.firing("before_tool_call")
		u.err = u.host.admit(ctx, firing)
		u.Args = firing.Event.Get("params")
	}
}

func (u *toolUse) execute(ctx context.Context) {
	if u.err != nil {
		return
	}
	onUpdate := engine.Answering(engine.Undefined{})
	returned, err := u.tool.Registration.Invoke(ctx, engine.Invocation{Function: u.tool.ref.At("execute"), Args: []any{u.ID, u.Args, engine.Signal{}, onUpdate}})
	if u.err = err; err == nil {
		u.result, u.err = returned.Value, u.tool.checkOutput(returned.Value)
	}
}

// observe settles the result that the model reads, and fires after_tool_call.
func (u *toolUse) observe(ctx context.Context) {
	firing := u.firing("after_tool_call")
	if u.err != nil {
		u.result = u.failureResult()
		firing.Event.Set("error", jsonedit.NewString(failureText(u.err)))
	} else if u.tool != nil {
		u.applyMiddleware(ctx)
	}
	firing.Event.Set("result", u.result).Set("durationMs", jsonedit.NewNumber(float64(time.Since(u.began).Milliseconds())))
	u.host.Fire(ctx, firing)
}

// applyMiddleware takes it from the full copy, even in a turn.
func (u *toolUse) applyMiddleware(ctx context.Context) {
	for _, middleware := range u.host.Of("registerAgentToolResultMiddleware") {
		if runtimes := middleware.Arg(1).Get("runtimes").Strings(); len(runtimes) > 0 && !slices.Contains(runtimes, "openclaw") || !covers(middleware.Arg(1).Get("matcher"), u.name) {
			continue
		}
		event := object{"toolCallId": u.ID, "toolName": u.name, "args": u.Args, "result": u.result, "isError": u.isError()}
		returned, err := middleware.Invoke(ctx, engine.Invocation{Function: middleware.Ref(0), Args: []any{event, with(u.firing("").Context, object{"runtime": "openclaw"})}})
		if u.host.reportIn(ctx, err); err == nil {
			u.result = returned.Value.Get("result").Or(u.result)
		}
	}
}

func (u *toolUse) isError() bool { return u.err != nil || u.result.Get("isError").IsTrue() }

func (u *toolUse) failureResult() value {
	text := failureText(u.err)
	if code := diag.From(u.err, "").Code; code == CallBlocked || code == NeedsApproval {
		return textResult(text, object{"status": "blocked", "deniedReason": "plugin-before-tool-call", "reason": text})
	}
	return jsonResult(object{"status": "error", "tool": u.name, "error": text})
}

func failureText(err error) string {
	if thrown, threw := errors.AsType[*engine.Thrown](err); threw {
		return thrown.Message
	}
	return diag.From(err, "").Message
}

func (t *Tool) checkOutput(result value) error {
	if problems := t.output.Explain(result.Get("details").Or(jsonedit.NewNull())); problems != "" {
		return diag.Errorf("invalid-tool-output", "the details that %s returned do not match its outputSchema: %s", t.Name, problems).At(t.Registration.Position())
	}
	return nil
}

// ResultFault says why an agent could not read all of a tool's result, or returns "".
func ResultFault(result *jsonedit.Value) string {
	if result.Get("content").Kind() != jsonedit.Array {
		return "no content list"
	}
	for i, block := range result.Get("content").Items() {
		switch kind := block.Get("type").Text(); {
		case kind == "":
			return fmt.Sprintf("content[%d] with no type", i)
		case kind == "text" && block.Get("text").Kind() != jsonedit.String:
			return fmt.Sprintf("content[%d] with a text that is no string", i)
		}
	}
	return ""
}
