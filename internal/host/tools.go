package host

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
	"openclaw/manifest/keys"
)

// A Caller is who a tool is made for and called by. Empty fields mean the defaults.
type Caller struct {
	AgentID, SessionKey string
	// ViaGateway is for /tools/invoke, which uses the full copy, coerces no argument and fires no after_tool_call.
	ViaGateway bool

	// run is the turn in which the call is made, or nil.
	run *agentRun
}

func (c Caller) session() string {
	return cmp.Or(c.SessionKey, "agent:"+cmp.Or(c.AgentID, DefaultAgent)+":main")
}

// A Tool is ready to be called.
type Tool struct {
	Name, Description string
	Registration      *registry.Registration
	Parameters        *jsonedit.Value

	ref                      engine.Ref
	preparesInput, isTypeBox bool
	input, output            *schema.Schema
	// badSchema refuses every call.
	badSchema *diag.Diagnostic
}

// Tools returns the tools that a caller gets, or only those that might have a name, if one is given. Of two with
// one name the earlier counts. Those that factories made are valid until release is called.
func (h *Host) Tools(ctx context.Context, caller Caller, name string) (tools []*Tool, release func()) {
	// Factories may keep their context for as long as their tools are valid.
	scope, end := context.WithCancel(context.Background())
	registrations := h.Of("registerTool")
	if caller.run != nil && caller.run.onlyTools != nil {
		registrations = caller.run.onlyTools
	} else if !caller.ViaGateway {
		registrations = h.agentTools(ctx)
	}
	for _, registration := range registrations {
		if name != "" && !slices.Contains(registration.Plugin.Contracts["tools"], name) || name != "" && len(registration.Names) > 0 && !slices.Contains(registration.Names, name) {
			continue
		}
		made, err := h.toolsOf(ctx, scope, registration, caller)
		h.reportIn(ctx, err)
		for _, tool := range made {
			isTaken := slices.ContainsFunc(tools, func(other *Tool) bool { return other.Name == tool.Name })
			if !isTaken && (name == "" || tool.Name == name) {
				tools = append(tools, tool)
			}
		}
	}
	return tools, end
}

// ToolsOf is Tools for one registration, and returns its factory's failure.
func (h *Host) ToolsOf(ctx context.Context, registration *registry.Registration) (tools []*Tool, release func(), err error) {
	scope, end := context.WithCancel(context.Background())
	tools, err = h.toolsOf(ctx, scope, registration, Caller{})
	return tools, end, err
}

// unknownTool explains why no tool has a name.
func (h *Host) unknownTool(ctx context.Context, caller Caller, name string) *diag.Diagnostic {
	problem := diag.Errorf("unknown-tool", "Tool not available: %s", name)
	for _, plugin := range h.Plugins {
		if slices.Contains(plugin.Contracts["tools"], name) {
			return problem.WithFix("The manifest of %s declares it, but the code did not register it, or its factory made none.", plugin.ID)
		}
	}
	tools, release := h.Tools(ctx, caller, "")
	defer release()
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	return Suggest(problem, name, "tools", names)
}

// Suggest gives a problem with an unknown name its remedy: the nearest of the known names, or else all of them.
func Suggest(problem *diag.Diagnostic, name, things string, known []string) *diag.Diagnostic {
	if meant := keys.Nearest(name, known); meant != "" {
		return problem.WithFix("Did you mean %s?", meant)
	}
	if len(known) == 0 {
		return problem.WithFix("There are no %s.", things)
	}
	return problem.WithFix("The %s are %s.", things, strings.Join(slices.Sorted(slices.Values(known)), ", "))
}

func (h *Host) toolsOf(ctx, scope context.Context, registration *registry.Registration, caller Caller) ([]*Tool, error) {
	factory := registration.Ref(0)
	if given := registration.Arg(0); given.Get("contextVersion") != nil {
		factory = factory.At("create")
	} else if !isFunction(given) {
		return h.plainTool(ctx, registration)
	}
	made, err := registration.Invoke(ctx, engine.Invocation{Function: factory, Args: []any{h.toolContext(registration, caller)}, Scope: scope, Keep: true, Synchronous: true})
	if err != nil {
		return nil, err
	}
	context.AfterFunc(scope, func() { registration.Plugin.Session.Release(made.Kept) })
	copies, refs := []value{made.Value}, []engine.Ref{made.Kept}
	if made.Value.Kind() == jsonedit.Array {
		copies, refs = made.Value.Items(), nil
		for i := range copies {
			refs = append(refs, made.Kept.At(strconv.Itoa(i)))
		}
	}
	var tools []*Tool
	for i, copied := range copies {
		if copied.Kind() <= jsonedit.Null {
			continue
		}
		if name := copied.Get("name").Text(); !slices.Contains(registration.Plugin.Contracts["tools"], name) {
			h.reportIn(ctx, diag.Errorf("undeclared-contract", "a tool factory made %q, which contracts.tools does not list", name).At(registration.Position()))
			continue
		}
		tool, err := readTool(ctx, registration, refs[i], copied)
		if err != nil {
			return nil, err
		}
		tools = append(tools, tool)
	}
	return tools, nil
}

func (h *Host) plainTool(ctx context.Context, registration *registry.Registration) ([]*Tool, error) {
	if known, found := h.plainTools.Load(registration); found {
		return []*Tool{known.(*Tool)}, nil
	}
	tool, err := readTool(ctx, registration, registration.Ref(0), registration.Arg(0))
	if err != nil {
		return nil, err
	}
	h.plainTools.Store(registration, tool)
	return []*Tool{tool}, nil
}

func readTool(ctx context.Context, registration *registry.Registration, ref engine.Ref, copied value) (*Tool, error) {
	tool := &Tool{
		Name: copied.Get("name").Text(), Description: copied.Get("description").Text(), Registration: registration,
		ref: ref, preparesInput: isFunction(copied.Get("prepareArguments")),
	}
	for key, compiled := range map[string]**schema.Schema{"parameters": &tool.input, "outputSchema": &tool.output} {
		if copied.Get(key).Kind() <= jsonedit.Null {
			continue
		}
		written, err := registration.Plugin.Session.Read(ctx, ref.At(key))
		if err != nil {
			return nil, err
		}
		if key == "parameters" {
			kind, _ := registration.Plugin.Session.Read(ctx, ref.At(key, "~kind"))
			tool.Parameters, tool.isTypeBox = written, kind != nil
		}
		*compiled, err = schema.Compile(written)
		if err = cmp.Or(schema.Mistaken(written), err); err != nil {
			tool.badSchema = diag.Errorf("invalid-tool-schema", "tool %s has bad %s: %v", tool.Name, key, err).At(registration.Position())
		}
	}
	return tool, nil
}

// schemaFault is nil for a tool that can be called.
func (t *Tool) schemaFault() error {
	if t.badSchema == nil {
		return nil
	}
	return t.badSchema
}

func (h *Host) agentDir(agent string) string {
	return filepath.Join(h.StateDir, "agents", agent, "agent")
}

// toolContext is what a factory gets. Outside a turn, the caller is the owner in a chat.
func (h *Host) toolContext(registration *registry.Registration, caller Caller) object {
	r := caller.run
	if r == nil {
		owner := turn.FromOwner("")
		owner.AgentID, owner.SessionKey = caller.AgentID, caller.session()
		r = &agentRun{conversationTurn: h.newTurn(owner, turn.Delivery{})}
		r.provider, r.modelID, _ = strings.Cut(h.DefaultModel(), "/")
		h.options.Sessions.edit(r.SessionKey, func(s *session) { r.sessionID = s.ID })
	}
	config, current := registration.Plugin.HostConfig, engine.Answering(engine.Undefined{})
	current.Expired = "the tool's invocation is no longer active"
	return present(object{
		"config": config, "runtimeConfig": config, "getRuntimeConfig": engine.Ref{Module: "plugin/host-config.ts"}.At("hostConfig"), "assertInvocationCurrent": current,
		"workspaceDir": h.WorkspaceDir, "agentDir": h.agentDir(r.AgentID), "agentId": r.AgentID, "sessionKey": r.SessionKey, "sessionId": r.sessionID,
		"activeModel": object{"provider": r.provider, "modelId": r.modelID, "modelRef": r.provider + "/" + r.modelID}, "activeProjectKeys": []string{},
		"messageChannel": r.Channel, "agentAccountId": r.AccountID, "nativeChannelId": r.ChatID, "requesterSenderId": r.SenderID, "senderIsOwner": r.IsOwner,
		"deliveryContext": present(object{"channel": r.Channel, "to": r.To, "accountId": r.AccountID, "threadId": r.ThreadID}), "conversationReadOrigin": "delegated",
		"sandboxed": false, "fsPolicy": object{"workspaceOnly": false}, "browser": object{"allowHostControl": true},
		// No credential of the operator's is handed to a tool.
		"hasAuthForProvider": engine.Answering(false), "resolveApiKeyForProvider": engine.Resolving(engine.Undefined{}),
	})
}
