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
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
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
	// Observed fires after_tool_call, as an agent's turn does and the host's gateway does not.
	Observed bool
}

// Call checks the arguments, asks the trusted policies and the hooks, executes the tool and checks its details.
// What the tool throws is an *engine.Thrown.
func (h *Host) Call(ctx context.Context, tool *Tool, call ToolCall) (*jsonedit.Value, error) {
	args, err := tool.checkedArgs(ctx, call.Args.Or(jsonedit.NewObject()))
	if err != nil {
		return nil, err
	}
	firing := Firing{
		Event: jsonedit.NewObject().Set("toolName", jsonedit.NewString(strings.ToLower(tool.Name))).Set("params", args).Set("toolCallId", jsonedit.NewString(call.ID)),
		Context: map[string]any{
			"toolName": strings.ToLower(tool.Name), "toolCallId": call.ID, "abortSignal": engine.Signal{},
			"agentId": cmp.Or(call.AgentID, DefaultAgent), "sessionKey": call.session(),
		},
	}
	if err := h.admit(ctx, firing); err != nil {
		return nil, err
	}
	started := time.Now()
	returned, err := tool.Registration.Invoke(ctx, engine.Invocation{Function: tool.ref.At("execute"), Args: []any{call.ID, firing.Event.Get("params"), engine.Signal{}}})
	var result value
	if err == nil {
		result, err = returned.Value, tool.checkOutput(returned.Value)
	}
	if call.Observed {
		firing.Hook = "after_tool_call"
		firing.Event.Set("result", result).Set("durationMs", jsonedit.NewNumber(float64(time.Since(started).Milliseconds())))
		if thrown, threw := errors.AsType[*engine.Thrown](err); threw {
			firing.Event.Set("error", jsonedit.NewString(thrown.Message))
		} else if err != nil {
			firing.Event.Set("error", jsonedit.NewString(diag.From(err, "").Message))
		}
		h.Fire(ctx, firing)
	}
	return result, err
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

func (t *Tool) checkedArgs(ctx context.Context, args value) (value, error) {
	if t.badSchema != nil {
		return nil, t.badSchema
	}
	if t.preparesInput {
		prepared, err := t.Registration.Invoke(ctx, engine.Invocation{Function: t.ref.At("prepareArguments"), Args: []any{args}})
		if err != nil {
			return nil, err
		}
		args = prepared.Value.Or(args)
	}
	if problems := t.input.Explain(args); problems != "" {
		return nil, diag.Errorf(InvalidArguments, "invalid arguments for %s: %s", t.Name, problems)
	}
	return args, nil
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

// admit leaves the parameters to execute with in the firing's event.
func (h *Host) admit(ctx context.Context, firing Firing) error {
	if err := h.applyPolicies(ctx, firing); err != nil {
		return err
	}
	firing.Hook = "before_tool_call"
	switch fired := h.Fire(ctx, firing); {
	case fired.Failure != nil:
		return diag.Errorf(CallBlocked, "Tool call blocked because before_tool_call hook failed")
	case fired.Result.Get("block").IsTrue():
		return diag.Errorf(CallBlocked, "%s", cmp.Or(fired.Result.Get("blockReason").Text(), "Tool call blocked by plugin hook"))
	case fired.Result.Get("requireApproval") != nil:
		return needsApproval(fired.Result.Get("requireApproval"))
	default:
		firing.Event.Set("params", firing.Event.Get("params").With(fired.Result.Get("params")))
		return nil
	}
}

func (h *Host) applyPolicies(ctx context.Context, firing Firing) error {
	var approval value
	for _, policy := range h.policies() {
		if !covers(policy.Arg(0).Get("matcher"), firing.Event.Get("toolName").Text()) {
			continue
		}
		blockedBy := fmt.Sprint("blocked by ", policy.Arg(0).Get("id").Text())
		returned, err := policy.Invoke(ctx, engine.Invocation{Function: policy.Ref(0, "evaluate"), Args: []any{firing.Event, firing.Context}})
		if err != nil {
			h.Report(diag.From(err, "plugin-threw"))
			return diag.Errorf(CallBlocked, "%s: policy evaluation failed", blockedBy)
		}
		switch decision := returned.Value; {
		case decision.Get("allow").IsFalse():
			return diag.Errorf(CallBlocked, "%s", cmp.Or(decision.Get("reason").Text(), blockedBy))
		case decision.Get("block").IsTrue():
			return diag.Errorf(CallBlocked, "%s", cmp.Or(decision.Get("blockReason").Text(), blockedBy))
		case decision.Get("params").Kind() == jsonedit.Object:
			firing.Event.Set("params", decision.Get("params"))
		}
		approval = approval.Or(returned.Value.Get("requireApproval"))
	}
	if approval.IsTruthy() {
		return needsApproval(approval)
	}
	return nil
}

// policies come in load order, bundled ones first.
func (h *Host) policies() []*registry.Registration {
	all := h.Of("registerTrustedToolPolicy")
	isBundled := func(policy *registry.Registration) bool { return policy.Plugin.Origin == discover.Bundled }
	others := slices.DeleteFunc(slices.Clone(all), isBundled)
	return append(slices.DeleteFunc(all, func(policy *registry.Registration) bool { return !isBundled(policy) }), others...)
}

func needsApproval(approval value) error {
	return diag.Errorf(NeedsApproval, "%s", cmp.Or(approval.Get("description").Text(), approval.Get("title").Text(), "Plugin approval required")).
		WithFix("A policy or hook asks for a person's approval, which only the real OpenClaw can get.")
}
