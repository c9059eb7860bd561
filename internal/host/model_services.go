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
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

// defaultRunWait is how long subagent.waitForRun waits unless it is told.
const defaultRunWait = 30 * time.Second

// modelServices are api.runtime.llm and api.runtime.subagent.
func (h *Host) modelServices() map[string]apiService {
	// A probe must not take the built-in model's answer for a real one.
	if h.options.Isolate && h.options.ResolveModel == nil {
		return nil
	}
	services := map[string]apiService{}
	for name, run := range map[string]func(context.Context, *registry.Loaded, value) (any, error){
		"llm.complete": h.llmComplete, "subagent.complete": h.subagentComplete, "subagent.run": h.subagentRun,
		"subagent.waitForRun": h.subagentWait, "subagent.getSessionMessages": h.subagentMessages, "subagent.deleteSession": h.subagentDelete,
	} {
		services["runtime."+name] = apiService{async: true, run: func(ctx context.Context, plugin *registry.Loaded, call engine.ServiceCall) (any, error) {
			return run(ctx, plugin, Argument(call.Args.Items(), 0))
		}}
	}
	return services
}

// modelFor returns the provider/model for a plugin's request. Another than the default needs the operator's consent.
func (h *Host) modelFor(plugin *registry.Loaded, service string, params value) (string, error) {
	name := h.DefaultModel()
	provider, _, _ := strings.Cut(name, "/")
	wanted := Trimmed(params.Get("model"))
	if given := Trimmed(params.Get("provider")); wanted != "" && (given != "" || !strings.Contains(wanted, "/")) {
		wanted = cmp.Or(given, provider) + "/" + wanted
	}
	switch policy := plugin.Settings.Get(service); {
	case provider == builtinProvider:
		if name == EchoModel {
			h.Report(diag.Warningf("model-stand-in", "%s asked a model through api.runtime.%s, and %s only repeats the message", plugin.ID, service, name))
		}
		return name, nil
	case wanted == "" || wanted == name:
		return name, nil
	case !policy.Get("allowModelOverride").IsTrue():
		return "", fmt.Errorf("%s may not choose a model without plugins.entries.%s.%s.allowModelOverride", plugin.ID, plugin.ID, service)
	case policy.Get("allowedModels") != nil && !slices.ContainsFunc(policy.Get("allowedModels").Strings(), func(allowed string) bool { return allowed == "*" || allowed == wanted }):
		return "", fmt.Errorf("plugins.entries.%s.%s.allowedModels does not name %s", plugin.ID, service, wanted)
	}
	return wanted, nil
}

// builtinProvider has the models that are no real ones, such as EchoModel.
const builtinProvider = "builtin"

// askOnce makes one request with no tools and no hooks.
func (h *Host) askOnce(ctx context.Context, plugin *registry.Loaded, service string, params value, request *turn.Request) (value, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	name, err := h.modelFor(plugin, service, params)
	if err != nil {
		return nil, err
	}
	model, err := h.ResolveModel(ctx, name)
	if err != nil {
		return nil, err
	}
	if remote, is := model.(*providerModel); is {
		for _, key := range []string{"maxTokens", "temperature", "responseFormat"} {
			remote.options.Set(key, params.Get(key).Or(remote.options.Get(key)))
		}
	}
	request.Provider, request.ModelID, _ = strings.Cut(name, "/")
	request.AgentID, request.Tools = cmp.Or(Trimmed(params.Get("agentId")), DefaultAgent), []turn.Tool{}
	h.Log("info", plugin.ID+" asks "+name+" through api.runtime."+service)
	return model.Complete(ctx, request)
}

func (h *Host) llmComplete(ctx context.Context, plugin *registry.Loaded, params value) (any, error) {
	request := &turn.Request{System: params.Get("systemPrompt").Text()}
	for _, message := range params.Get("messages").Items() {
		switch text := turn.TextOf(message); message.Get("role").Text() {
		case "system":
			request.System = paragraphs(request.System, text)
		case "assistant":
			request.Messages = append(request.Messages, turn.Assistant(text))
		default:
			request.Messages = append(request.Messages, turn.User(text))
		}
	}
	if len(request.Messages) == 0 {
		return nil, errors.New("llm.complete needs at least one message")
	}
	answer, err := h.askOnce(ctx, plugin, "llm", params, request)
	if err != nil {
		return nil, err
	}
	usage := jsonedit.NewObject().Set("totalTokens", answer.Get("usage", "totalTokens")).Set("costUsd", answer.Get("usage", "cost", "total"))
	for _, kind := range []string{"input", "output", "cacheRead", "cacheWrite"} {
		usage.Set(kind+"Tokens", answer.Get("usage", kind))
	}
	return object{
		"text": turn.TextOf(answer), "provider": request.Provider, "model": request.ModelID, "agentId": request.AgentID, "stopReason": answer.Get("stopReason"), "usage": usage,
		"execution": object{"mode": "direct-provider", "owner": object{"kind": "provider", "id": request.Provider}},
		"audit":     present(object{"caller": object{"kind": "plugin", "id": plugin.ID}, "purpose": params.Get("purpose").Text()}),
	}, nil
}

func (h *Host) subagentComplete(ctx context.Context, plugin *registry.Loaded, params value) (any, error) {
	request := &turn.Request{System: params.Get("extraSystemPrompt").Text(), Messages: []value{turn.User(params.Get("message").Text())}}
	answer, err := h.askOnce(ctx, plugin, "subagent", params, request)
	return object{"text": turn.TextOf(answer)}, err
}

// A subagentTurn is a turn that a plugin has started. Its outcome is set when done is closed.
type subagentTurn struct {
	done    chan struct{}
	outcome object
}

func (h *Host) subagentRun(_ context.Context, plugin *registry.Loaded, params value) (any, error) {
	message := turn.Message{
		Entry: turn.ViaAgent, Text: params.Get("message").Text(), SessionKey: Trimmed(params.Get("sessionKey")),
		RunID: cmp.Or(Trimmed(params.Get("idempotencyKey")), newID()), ExtraSystemPrompt: params.Get("extraSystemPrompt").Text(),
		NoTools: params.Get("disableTools").IsTrue(),
	}
	if message.Text == "" || message.SessionKey == "" {
		return nil, errors.New("subagent.run needs a sessionKey and a message")
	}
	var err error
	if message.ModelName, err = h.modelFor(plugin, "subagent", params); err != nil {
		return nil, err
	}
	run := &subagentTurn{done: make(chan struct{})}
	if _, isRepeat := h.subagents.LoadOrStore(message.RunID, run); !isRepeat {
		go func() {
			defer close(run.done)
			started := now()
			result, err := h.Turn(h.lifetime, message, turn.Delivery{})
			run.outcome = object{"status": "ok", "startedAt": started, "endedAt": now()}
			// A failed turn ends with a notice.
			isNotice := func(event turn.Event) bool { return event.Reply != nil && event.Reply.Payload.Get("isError").IsTrue() }
			if err != nil || slices.ContainsFunc(result.Events, isNotice) {
				run.outcome["status"], run.outcome["error"] = "error", cmp.Or(strings.Join(result.Replies, "\n"), "the host has stopped")
			}
		}()
	}
	return object{"runId": message.RunID, "sessionKey": message.SessionKey}, nil
}

func (h *Host) subagentWait(ctx context.Context, _ *registry.Loaded, params value) (any, error) {
	run, known := h.subagents.Load(params.Get("runId").Text())
	if !known {
		return nil, fmt.Errorf("there is no run %s", params.Get("runId"))
	}
	select {
	case <-run.(*subagentTurn).done:
		return run.(*subagentTurn).outcome, nil
	case <-time.After(cmp.Or(time.Duration(params.Get("timeoutMs").Number())*time.Millisecond, defaultRunWait)):
		return object{"status": "timeout"}, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (h *Host) subagentMessages(_ context.Context, _ *registry.Loaded, params value) (any, error) {
	session, _ := h.Session(Trimmed(params.Get("sessionKey")))
	messages := session.Messages
	if limit := int(params.Get("limit").Number()); limit > 0 {
		messages = messages[max(0, len(messages)-limit):]
	}
	return object{"messages": jsonedit.NewArray(messages...)}, nil
}

func (h *Host) subagentDelete(_ context.Context, _ *registry.Loaded, params value) (any, error) {
	h.DeleteSession(Trimmed(params.Get("sessionKey")))
	return engine.Undefined{}, nil
}
