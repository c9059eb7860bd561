package host

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

const basePrompt = "You are an assistant in a chat. Use the tools when they help, and keep your replies short."

// prepare builds an attempt's request, with the history but without this turn's messages, and the user's prompt.
func (r *agentRun) prepare(ctx context.Context, tools *toolbox, text string) (request *turn.Request, prompt string, err error) {
	request = &turn.Request{Provider: r.provider, ModelID: r.modelID, AgentID: r.AgentID, SessionKey: r.SessionKey, UserText: r.Text, Tools: tools.offered()}
	for _, message := range r.history {
		if !message.Get("excludeFromContext").IsTrue() {
			request.Messages = append(request.Messages, message.CopyObject().Set("__openclaw", nil))
		}
	}
	r.contextEngine.bootstrap(ctx)
	recall := r.memoryLines(ctx, tools.names())
	if r.contextEngine != nil {
		// A context engine takes the place of the memory plugin's lines.
		request.Messages, recall = r.contextEngine.assemble(ctx, request.Messages, tools.names(), text)
	}
	request.System = paragraphs(basePrompt, recall, r.channelHints(ctx), r.commandGuidance(ctx), r.ExtraSystemPrompt)
	if preparer, ok := r.model.(turn.Preparer); ok {
		if err := preparer.Prepare(ctx, request); err != nil {
			return nil, "", err
		}
	}

	event := object{"prompt": text, "messages": r.transcript()}
	prepared := r.fire(ctx, "agent_turn_prepare", with(event, object{"queuedInjections": jsonedit.NewArray(r.injections...)}), r.runContext()).Result
	built := r.fire(ctx, "before_prompt_build", event, r.runContext()).Result
	if allowed := built.Get("toolsAllow"); allowed != nil {
		tools.narrow(allowed.Strings())
		request.Tools = slices.DeleteFunc(request.Tools, func(tool turn.Tool) bool { return !tools.knows(turn.Call{Name: tool.Name}) })
	}
	authorized := r.fire(ctx, "before_prompt_build", event, with(r.runContext(), object{"toolAuthority": tools.authority()})).Result

	system := cmp.Or(Trimmed(built.Get("systemPrompt")), paragraphs(request.System, tools.directory()))
	request.System = paragraphs(
		pluginSection(built.Get("prependSystemContext")), system, "Model: "+r.provider+"/"+r.modelID, pluginSection(built.Get("appendSystemContext")),
	)
	added := func(key, placement string) string {
		var texts []string
		for _, injection := range r.injections {
			if injection.Get("placement").Text() == placement {
				texts = append(texts, injection.Get("text").Text())
			}
		}
		return paragraphs(append(texts, prepared.Get(key).Text(), built.Get(key).Text(), authorized.Get(key).Text())...)
	}
	return request, paragraphs(added("prependContext", "prepend_context"), text, added("appendContext", "append_context")), nil
}

// paragraphs joins the texts that are not empty with blank lines.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }), "\n\n")
}

func pluginSection(text value) string {
	if Trimmed(text) == "" {
		return ""
	}
	return paragraphs("---", "A plugin added this:", Trimmed(text), "---")
}

// envelope puts the time and the sender before a prompt.
func (r *agentRun) envelope(prompt string) string {
	stamp := time.UnixMilli(r.Timestamp).UTC().Format("[Mon 2006-01-02 15:04 MST] ")
	if r.Entry == turn.ViaAgent {
		return stamp + prompt
	}
	return stamp + "Sender: " + jsonedit.From(present(object{"id": r.SenderID, "name": r.SenderName})).String() + "\n\n" + prompt
}

// conversationIDs is the user message with which OpenClaw ends every request.
func (r *agentRun) conversationIDs() []value {
	if r.Entry == turn.ViaAgent {
		return nil
	}
	ids := present(object{"channel": r.Channel, "chat_id": r.To, "message_id": r.ID, "sender_id": r.SenderID})
	return []value{turn.User("About this conversation, and not from the user: " + jsonedit.From(ids).String())}
}

// linesFrom calls a function that returns lines of a prompt. A failure is reported, and gives none.
func (r *agentRun) linesFrom(ctx context.Context, from *registry.Registration, invocation engine.Invocation) string {
	returned, err := from.Invoke(ctx, invocation)
	if r.reportIn(ctx, err); err != nil {
		return ""
	}
	return strings.Join(returned.Value.Strings(), "\n")
}

func (r *agentRun) channelHints(ctx context.Context) string {
	for _, channel := range r.Of("registerChannel") {
		path := []string{"agentPrompt", "messageToolHints"}
		if channel.Arg(0).Get("plugin").Kind() == jsonedit.Object {
			path = append([]string{"plugin"}, path...)
		}
		if channel.Names[0] == r.Channel && channel.Arg(0).Get(path...) != nil {
			return r.linesFrom(ctx, channel, engine.Invocation{Function: channel.Ref(0, path...), Args: []any{object{"cfg": channel.Plugin.HostConfig, "accountId": r.AccountID}}})
		}
	}
	return ""
}

func (r *agentRun) commandGuidance(ctx context.Context) string {
	var texts []string
	for _, command := range r.Of("registerCommand") {
		if command.Arg(0).Get("agentPromptGuidance") == nil {
			continue
		}
		guidance, err := command.Plugin.Session.Read(ctx, command.Ref(0, "agentPromptGuidance"))
		r.reportIn(ctx, err)
		for _, entry := range guidance.Items() {
			if surfaces := entry.Get("surfaces").Strings(); len(surfaces) == 0 || slices.Contains(surfaces, "openclaw_main") || slices.Contains(surfaces, "pi_main") {
				texts = append(texts, Trimmed(entry.Get("text").Or(entry)))
			}
		}
	}
	return strings.Join(texts, "\n")
}

// memoryLines are the memory plugin's, and then the supplements of all plugins by their ids.
func (r *agentRun) memoryLines(ctx context.Context, tools []string) string {
	args := []any{object{
		"agentId": r.AgentID, "agentSessionKey": r.SessionKey, "sandboxed": false, "availableTools": engine.Set(tools),
		"citationsMode": r.Config().Get("memory", "citations").Or(jsonedit.NewString("auto")),
	}}
	var sections []string
	if memory := r.memory(ctx, "promptBuilder"); memory != nil {
		sections = append(sections, r.linesFrom(ctx, memory, engine.Invocation{Function: memory.Ref(0, "promptBuilder"), Args: args, Synchronous: true}))
	}
	methods := []string{"registerMemoryPromptSupplement", "registerMemoryPromptPreparation"}
	supplements := r.OfAgent(ctx, methods...)
	// One that only the full copy has registered counts too.
	for _, full := range r.Of(methods...) {
		if !slices.ContainsFunc(supplements, func(other *registry.Registration) bool {
			return other.Plugin.ID == full.Plugin.ID && other.Method == full.Method
		}) {
			supplements = append(supplements, full)
		}
	}
	slices.SortStableFunc(supplements, func(a, b *registry.Registration) int { return cmp.Compare(a.Plugin.ID, b.Plugin.ID) })
	for _, supplement := range supplements {
		sections = append(sections, r.linesFrom(ctx, supplement, engine.Invocation{Function: supplement.Ref(0), Args: args, Synchronous: supplement.Method == methods[0]}))
	}
	return paragraphs(sections...)
}

// memory returns the last memory capability that has a function, or nil. The slot's owner goes before any other plugin.
func (r *agentRun) memory(ctx context.Context, function string) (found *registry.Registration) {
	owner := r.Snapshot.Slot("memory")
	for _, capability := range r.OfAgent(ctx, "registerMemoryCapability") {
		if isFunction(capability.Arg(0).Get(function)) && (found == nil || found.Plugin.ID != owner || capability.Plugin.ID == owner) {
			found = capability
		}
	}
	return found
}

// planMemoryFlush asks for the plan as OpenClaw does before a run. No flush follows, since nothing is compacted here.
func (r *agentRun) planMemoryFlush(ctx context.Context) {
	if memory := r.memory(ctx, "flushPlanResolver"); memory != nil {
		args := []any{object{"cfg": memory.Plugin.HostConfig, "contextWindowTokens": r.contextWindow}}
		_, err := memory.Invoke(ctx, engine.Invocation{Function: memory.Ref(0, "flushPlanResolver"), Args: args, Synchronous: true})
		r.reportIn(ctx, err)
	}
}
