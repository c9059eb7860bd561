package host

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/redact"
)

// providerScript is the part of the host script that deals with providers.
var providerScript = engine.Ref{Module: "live/provider.ts"}

func (m *providerModel) has(path ...string) bool {
	return m.plugin != nil && isFunction(m.plugin.Arg(0).Get(path...))
}

// context is what every hook of a provider gets.
func (m *providerModel) context() object {
	about := object{
		"config": m.config, "env": providerScript.At("env"), "provider": m.provider, "modelId": m.id,
		"workspaceDir": m.host.WorkspaceDir, "agentDir": m.host.agentDir(DefaultAgent),
	}
	if m.model != nil {
		about["model"], about["modelApi"] = m.model, m.model.Get("api")
	}
	return about
}

// ask calls one of the provider's hooks. The answer is nil if there is no such hook, or if it has nothing to say.
func (m *providerModel) ask(ctx context.Context, hook string, about object) (value, error) {
	if !m.has(hook) {
		return nil, nil
	}
	returned, err := m.plugin.Invoke(ctx, engine.Invocation{Function: m.plugin.Ref(0, hook), Args: []any{with(m.context(), about)}})
	if err != nil {
		m.trace(ctx, hook, nil, err)
		return nil, err
	}
	answer := returned.Value
	if answer.Kind() <= jsonedit.Null {
		answer = nil
	}
	m.trace(ctx, hook, answer, nil)
	return answer, nil
}

// trace shows a provider's hook beside the others, without the credentials that it may return.
func (m *providerModel) trace(ctx context.Context, hook string, answer value, err error) {
	if answer.Kind() == jsonedit.Object {
		answer = answer.CopyObject()
		for _, key := range []string{"apiKey", "headers", "request"} {
			if answer.Get(key) != nil {
				answer.Set(key, jsonedit.NewString(redact.Mark))
			}
		}
	}
	run := &turn.HookRun{Name: hook, PluginID: m.plugin.Plugin.ID, Answer: answer}
	if err != nil {
		run.Error = diag.From(err, "").Message
	}
	m.host.record(ctx, turn.Event{Hook: run})
}

// Prepare implements turn.Preparer. It calls the provider's hooks in OpenClaw's order.
func (m *providerModel) Prepare(ctx context.Context, request *turn.Request) (err error) {
	ask := func(hook string, about object) (answer value) {
		if err == nil {
			answer, err = m.ask(ctx, hook, about)
		}
		return answer
	}
	if tools := ask("normalizeToolSchemas", object{"tools": request.Tools}); tools.Kind() == jsonedit.Array {
		request.Tools = []turn.Tool{}
		for _, tool := range tools.Items() {
			request.Tools = append(request.Tools, turn.Tool{Name: tool.Get("name").Text(), Description: tool.Get("description").Text(), Parameters: tool.Get("parameters")})
		}
	}
	for _, found := range ask("inspectToolSchemas", object{"tools": request.Tools}).Items() {
		m.host.reportIn(ctx, diag.Warningf("tool-schema-unsupported", "%s objects to the schema of %s: %s", m.provider, found.Get("toolName").Text(), strings.Join(found.Get("violations").Strings(), ", ")))
	}
	ask("resolveReasoningOutputMode", nil)

	prompting := object{"promptMode": "full", "agentId": request.AgentID, "trigger": "user"}
	added := ask("resolveSystemPromptContribution", prompting)
	sections := []string{added.Get("stablePrefix").Text(), request.System}
	for _, section := range added.Get("sectionOverrides").Members() {
		sections = append(sections, section.Text())
	}
	request.System = paragraphs(append(sections, added.Get("dynamicSuffix").Text())...)
	request.System = cmp.Or(ask("transformSystemPrompt", with(prompting, object{"systemPrompt": request.System})).Text(), request.System)

	ask("buildReplayPolicy", nil)
	if err == nil {
		err = m.openStream(ctx, request.AgentID)
	}
	session, _ := m.host.Session(request.SessionKey)
	for _, hook := range []string{"sanitizeReplayHistory", "validateReplayTurns"} {
		if history := ask(hook, object{"sessionId": session.ID, "messages": jsonedit.NewArray(request.Messages...)}); history.Kind() == jsonedit.Array {
			request.Messages = slices.Clone(history.Items())
		}
	}
	return err
}
