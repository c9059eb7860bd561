package host

import (
	"context"
	"maps"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// A contextEngine is the plugin's engine for one turn. Nil stands for OpenClaw's legacy engine, which does nothing.
type contextEngine struct {
	run          *agentRun
	registration *registry.Registration
	made         *engine.Returned
	// accepted are the optional parameters that it takes, or nil for all.
	accepted value
}

// openContextEngine makes the engine that plugins.slots.contextEngine names. It comes from the full copy.
func (r *agentRun) openContextEngine(ctx context.Context) *contextEngine {
	slot, all := Trimmed(r.Config().Get("plugins", "slots", "contextEngine")), r.Of("registerContextEngine")
	at := slices.IndexFunc(all, func(registration *registry.Registration) bool { return registration.Names[0] == slot })
	if at < 0 {
		if slot != "" && slot != "legacy" && slot != "none" {
			r.reportIn(ctx, diag.Warningf("context-engine-unused", "no plugin registers the context engine %q, so the legacy engine is used", slot))
		}
		return nil
	}
	about := object{"config": all[at].Plugin.HostConfig, "agentDir": r.agentDir(r.AgentID), "workspaceDir": r.WorkspaceDir}
	made, err := all[at].Invoke(ctx, engine.Invocation{Function: all[at].Ref(1), Args: []any{about}, Keep: true})
	if r.reportIn(ctx, err); err != nil {
		return nil
	}
	e := &contextEngine{r, all[at], made, made.Value.Get("info", "acceptedHostParams")}
	if lacking := lackingMembers(made.Value); len(lacking) > 0 {
		r.reportIn(ctx, diag.Errorf("context-engine-unused", "OpenClaw uses its legacy engine in place of %q, which lacks %s", slot, strings.Join(lacking, ", ")).At(all[at].Position()))
		e.finish(ctx, false)
		return nil
	}
	semantics := made.Value.Get("info", "transcriptSemantics")
	if semantics.Get("currentTurnFence").Text() != "before-current-turn-entry-v1" ||
		semantics.Get("turnAdvancementIdempotency").Text() != "atomic-idempotent-v1" || !isFunction(made.Value.Get("commitTurn")) {
		r.reportIn(ctx, diag.Errorf("context-engine-unused", "OpenClaw uses its legacy engine in place of %q, which lacks info.transcriptSemantics or commitTurn", slot).At(all[at].Position()))
		e.finish(ctx, false)
		return nil
	}
	return e
}

// lackingMembers names what every context engine must have, and this one has not.
func lackingMembers(made value) (lacking []string) {
	for _, key := range []string{"id", "name"} {
		if Trimmed(made.Get("info", key)) == "" {
			lacking = append(lacking, "info."+key)
		}
	}
	for _, method := range []string{"ingest", "assemble", "compact"} {
		if !isFunction(made.Get(method)) {
			lacking = append(lacking, method)
		}
	}
	return lacking
}

// call returns nil if the engine lacks the method or fails in it.
func (e *contextEngine) call(ctx context.Context, method string, more object) value {
	if e == nil || !isFunction(e.made.Value.Get(method)) {
		return nil
	}
	r := e.run
	target := object{"agentId": r.AgentID, "sessionId": r.sessionID, "sessionKey": r.SessionKey}
	params := with(object{
		"sessionId": r.sessionID, "sessionKey": r.SessionKey, "sessionTarget": target, "sessionFile": sessionFile(SessionState{Key: r.SessionKey, ID: r.sessionID}),
		"runtimeContext": object{"workspaceDir": r.WorkspaceDir, "provider": r.provider, "model": r.modelID, "tokenBudget": r.contextWindow},
	}, more)
	maps.DeleteFunc(params, func(key string, _ any) bool {
		return e.accepted != nil && slices.Contains([]string{"sessionKey", "prompt", "sessionTarget", "runtimeContext"}, key) && !slices.Contains(e.accepted.Strings(), key)
	})
	returned, err := e.registration.Invoke(ctx, engine.Invocation{Function: e.made.Kept.At(method), Args: []any{params}})
	if r.reportIn(ctx, err); err != nil {
		return nil
	}
	return returned.Value.Or(jsonedit.NewNull())
}

func (e *contextEngine) bootstrap(ctx context.Context) {
	e.call(ctx, "bootstrap", nil)
	e.call(ctx, "maintain", nil)
}

// assemble returns the history for the model, and the addition to the system prompt.
func (e *contextEngine) assemble(ctx context.Context, history []value, tools []string, prompt string) ([]value, string) {
	assembled := e.call(ctx, "assemble", object{
		"messages": jsonedit.NewArray(history...), "tokenBudget": e.run.contextWindow, "availableTools": engine.Set(tools), "model": e.run.modelID, "prompt": prompt,
	})
	if assembled.Get("messages").Kind() != jsonedit.Array {
		if assembled != nil {
			e.run.reportIn(ctx, diag.Errorf("context-engine-unused", "assemble returned no list of messages, so OpenClaw ignores its answer").At(e.registration.Position()))
		}
		return history, ""
	}
	return assembled.Get("messages").Items(), assembled.Get("systemPromptAddition").Text()
}

// finish commits the turn if its answer was accepted, and disposes of the engine.
func (e *contextEngine) finish(ctx context.Context, isAccepted bool) {
	if e == nil {
		return
	}
	if isAccepted && e.call(ctx, "commitTurn", object{"advancementKey": e.run.RunID, "messages": jsonedit.NewArray(e.run.stored...), "isHeartbeat": false}).Kind() > jsonedit.Null {
		e.call(ctx, "maintain", nil)
	}
	e.call(context.WithoutCancel(ctx), "dispose", nil)
	e.registration.Plugin.Session.Release(e.made.Kept)
}
