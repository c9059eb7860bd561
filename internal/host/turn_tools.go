package host

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/hooks"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

// A toolbox holds the plugins' tools for one attempt.
type toolbox struct {
	run     *agentRun
	caller  Caller
	tools   []*Tool
	release func()
	// isSearched is set when Tool Search stands between the model and the tools.
	isSearched bool
}

func (r *agentRun) openToolbox(ctx context.Context) *toolbox {
	b := &toolbox{run: r, caller: Caller{AgentID: r.AgentID, SessionKey: r.SessionKey, run: r}}
	b.tools, b.release = r.Tools(ctx, b.caller, "")
	policy := r.Config().Get("tools")
	b.tools = slices.DeleteFunc(b.tools, func(tool *Tool) bool {
		r.reportIn(ctx, tool.schemaFault())
		names := func(list string) bool {
			return slices.ContainsFunc([]string{tool.Name, tool.Registration.Plugin.ID, "group:plugins"}, func(name string) bool { return hooks.AllowsTool(policy.Get(list).Strings(), name) })
		}
		// An author who names the plugin's folder has no config in which to allow an optional tool.
		needsAllowing := policy.Get("allow").Len() > 0 || tool.Registration.Optional && !r.Snapshot.ByPath()
		return r.NoTools || tool.badSchema != nil || names("deny") || needsAllowing && !names("allow") && !names("alsoAllow")
	})
	search := policy.Get("toolSearch")
	b.isSearched = !search.IsFalse() && !search.Get("enabled").IsFalse()
	return b
}

func (b *toolbox) narrow(allowed []string) {
	b.tools = slices.DeleteFunc(b.tools, func(tool *Tool) bool { return !hooks.AllowsTool(allowed, tool.Name) })
}

func (b *toolbox) names() []string {
	names := []string{}
	for _, tool := range b.tools {
		names = append(names, tool.Name)
	}
	return names
}

func (b *toolbox) described() []turn.Tool {
	described := []turn.Tool{}
	for _, tool := range b.tools {
		described = append(described, turn.Tool{Name: tool.Name, Description: tool.Description, Parameters: tool.Parameters.Or(jsonedit.From(object{"type": "object"}))})
	}
	return described
}

// offered are the tools that the model may call by name.
func (b *toolbox) offered() []turn.Tool {
	if b.isSearched && len(b.tools) > 0 {
		return searchTools()
	}
	return b.described()
}

func (b *toolbox) find(name string) *Tool {
	if at := slices.IndexFunc(b.tools, func(tool *Tool) bool { return tool.Name == name || catalogID(tool) == name }); at >= 0 {
		return b.tools[at]
	}
	return nil
}

// knows reports whether a call names a tool that exists, offered or not.
func (b *toolbox) knows(call turn.Call) bool {
	return b.find(call.Name) != nil || b.offers(call.Name)
}

func (b *toolbox) offers(name string) bool {
	return slices.ContainsFunc(b.offered(), func(tool turn.Tool) bool { return tool.Name == name })
}

// authority is what a prompt hook with requiresToolAuthority may ask about the tools.
func (b *toolbox) authority() object {
	const expired = "prompt tool authority is no longer active"
	names, active := b.names(), engine.Answering(engine.Undefined{})
	active.Expired = expired
	return object{"fingerprint": b.run.RunID + ":" + strings.Join(names, ","), "assertActive": active, "allows": engine.Callback{
		Expired: expired, Run: func(args []value) (any, error) { return hooks.AllowsTool(names, Argument(args, 0).Text()), nil },
	}}
}

// callAll runs the calls of one answer as OpenClaw does: all are admitted, they run together, all are observed, and each is stored.
func (b *toolbox) callAll(ctx context.Context, calls []turn.Call, isKept bool) {
	r, uses := b.run, make([]*toolUse, len(calls))
	for i, call := range calls {
		uses[i] = b.admit(ctx, call)
	}
	var running sync.WaitGroup
	for _, use := range uses {
		inLine, started := context.WithCancel(context.Background())
		running.Go(func() {
			defer started()
			if b.isSearched {
				b.executeSearch(ctx, use, started)
			} else {
				use.execute(engine.WhenTaken(ctx, started))
			}
		})
		<-inLine.Done()
	}
	running.Wait()
	for _, use := range uses {
		b.observe(ctx, use)
	}
	for _, use := range uses {
		ids := object{"toolName": use.name, "toolCallId": use.ID}
		message := jsonedit.From(with(ids, object{"role": "toolResult", "content": use.result.Get("content").Or(jsonedit.NewArray()), "isError": use.isError(), "timestamp": now()}))
		r.messages = append(r.messages, message)
		message = message.CopyObject().Set("details", use.result.Get("details"))
		persisted := r.fire(ctx, "tool_result_persist", with(ids, object{"message": message, "isSynthetic": false}), with(ids, object{"agentId": r.AgentID, "sessionKey": r.SessionKey}))
		if written := r.write(ctx, persisted.Result.Get("message").Or(message)); isKept {
			r.store(written)
		}
	}
}

// admit checks a call's name and arguments, and asks the policies and hooks.
func (b *toolbox) admit(ctx context.Context, call turn.Call) *toolUse {
	use := b.run.newToolUse(call.Name, ToolCall{Caller: b.caller, ID: call.ID, Args: call.Args})
	switch {
	case !b.offers(call.Name):
		use.err = Suggest(diag.Errorf("unknown-tool", "Tool not available: %s", call.Name), call.Name, "tools", b.names())
	case !b.isSearched:
		use.tool = b.find(call.Name)
		use.checkArgs(ctx, true)
	}
	use.admit(ctx)
	return use
}

// observe gives a failed call the result that the model reads, fires after_tool_call, and traces a plugin's tool.
func (b *toolbox) observe(ctx context.Context, use *toolUse) {
	if use.observe(ctx); use.isWrapper {
		return
	}
	call := &turn.ToolCall{Name: use.name, Args: use.Args, Result: use.result, IsError: use.isError()}
	if use.err != nil {
		call.Failure = diag.From(use.err, "plugin-threw")
		problem := *call.Failure
		// A refusal, and a mistake of the model's, are part of a sound turn.
		if _, threw := errors.AsType[*engine.Thrown](use.err); !threw && slices.Contains([]string{CallBlocked, NeedsApproval, InvalidArguments, "unknown-tool"}, problem.Code) {
			problem.Severity = diag.Warning
		}
		problem.Message = cmp.Or(use.name, "a tool") + " failed: " + problem.Message
		b.run.reportIn(ctx, &problem)
	}
	b.run.record(ctx, turn.Event{ToolCall: call})
}
