package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

// The limits on one turn.
const (
	maxModelRequests = 50
	maxRetries       = 2
	maxRevisions     = 3
)

const defaultContextWindow = 200_000

// An agentRun is the agent's part of a turn: one attempt, and another for each retry or revision.
type agentRun struct {
	*conversationTurn
	model                  turn.Model
	provider, modelID, api string
	contextWindow          int
	traceIDs               object
	contextEngine          *contextEngine
	injections             []value
	began                  time.Time

	// history is the session before this turn. messages are this turn's as the model sees them, and stored as the hooks left them.
	history, messages, stored []value
	usage                     map[string]float64

	requests, retries, revisions, nestedCalls int
	wasSilent                                 bool
	// mutex guards stored and nestedCalls while tools run.
	mutex sync.Mutex
}

// An outcome is how an attempt ended: with replies, or with the prompt for another attempt.
type outcome struct {
	replies  []turn.Reply
	followUp string
	// isAccepted is set if the model's own answer is the reply.
	isAccepted bool
}

func (t *conversationTurn) runAgent(ctx context.Context) []turn.Reply {
	r := &agentRun{
		conversationTurn: t, began: time.Now(), usage: map[string]float64{}, api: "openai-completions", contextWindow: defaultContextWindow,
		traceIDs: object{"traceId": randomHex(16), "spanId": randomHex(8), "traceFlags": "01"},
	}
	t.options.Sessions.edit(t.SessionKey, func(s *session) { t.sessionID, r.history = s.ID, slices.Clone(s.Messages) })
	defer t.options.Sessions.edit(t.SessionKey, func(s *session) { s.Messages = append(s.Messages, r.stored...) })
	requested := cmp.Or(t.ModelName, t.DefaultModel())
	r.provider, r.modelID, _ = strings.Cut(requested, "/")

	r.planMemoryFlush(ctx)
	var asked value
	if t.Entry == turn.ViaChannel {
		asked = r.write(ctx, r.userMessage(t.Text))
	}
	if claimed := r.fire(ctx, "before_agent_reply", object{"cleanedBody": t.Text}, r.runContext()).Result; claimed != nil {
		r.store(asked)
		return finalReplies(claimed.Get("reply"))
	}
	if err := r.chooseModel(ctx); err != nil {
		t.reportIn(ctx, diag.From(err, "unknown-model"))
		return notice("The model is not available.")
	}
	t.options.Sessions.edit(t.SessionKey, func(s *session) { r.injections, s.injections = slices.DeleteFunc(s.injections, isExpired), nil })
	r.contextEngine = r.openContextEngine(ctx)
	ended := r.attempt(ctx, t.Text)
	for ended.followUp != "" && ctx.Err() == nil {
		ended = r.attempt(ctx, ended.followUp)
	}
	r.contextEngine.finish(ctx, ended.isAccepted)

	used := r.provider + "/" + r.modelID
	t.usageState = object{
		"provider": r.provider, "model": r.modelID, "resolvedRef": used, "requested": requested, "fallbackUsed": used != requested, "agentId": t.AgentID,
		"sessionId": t.sessionID, "durationMs": time.Since(r.began).Milliseconds(), "contextTokenBudget": r.contextWindow, "usage": r.usage,
	}
	if used != requested && ended.isAccepted && t.Entry == turn.ViaChannel {
		return append(finalReplies(jsonedit.From(object{"text": "Answered by " + used + " instead of " + requested + ".", "isFallbackNotice": true})), ended.replies...)
	}
	return ended.replies
}

func (r *agentRun) chooseModel(ctx context.Context) (err error) {
	override := r.fire(ctx, "before_model_resolve", object{"prompt": r.Text}, r.runContext()).Result
	r.provider, r.modelID = cmp.Or(Trimmed(override.Get("providerOverride")), r.provider), cmp.Or(Trimmed(override.Get("modelOverride")), r.modelID)
	if r.model = r.Model; r.model == nil {
		r.model, err = r.ResolveModel(ctx, r.provider+"/"+r.modelID)
	}
	if described, ok := r.model.(turn.Describer); ok && err == nil {
		api, window := described.Describe()
		r.api, r.contextWindow = cmp.Or(api, r.api), cmp.Or(window, r.contextWindow)
	}
	return err
}

func (r *agentRun) runContext() object {
	about := object{
		"runId": r.RunID, "agentId": r.AgentID, "sessionKey": r.SessionKey, "sessionId": r.sessionID, "workspaceDir": r.WorkspaceDir, "trigger": "user",
		"modelProviderId": r.provider, "modelId": r.modelID, "activeProjectKeys": []string{}, "trace": r.traceIDs,
	}
	if r.Entry == turn.ViaAgent {
		return about
	}
	return with(about, object{
		"channel": r.Channel, "messageProvider": r.Channel, "accountId": r.AccountID, "channelId": r.ChatID, "chatId": r.ChatID, "senderId": r.SenderID,
		"channelContext": object{"sender": object{"id": r.SenderID}, "chat": object{"id": r.ChatID}},
	})
}

// ids name the run and its model in an event.
func (r *agentRun) ids() object {
	return object{"runId": r.RunID, "sessionId": r.sessionID, "provider": r.provider, "model": r.modelID}
}

func (r *agentRun) budget() object {
	return object{"contextTokenBudget": r.contextWindow, "contextWindowSource": "modelsConfig"}
}

func (r *agentRun) userMessage(text string) value {
	sender := present(object{"senderIsOwner": r.IsOwner, "senderId": r.SenderID, "senderName": r.SenderName})
	return jsonedit.From(object{"role": "user", "content": text, "timestamp": r.Timestamp, "__openclaw": sender})
}

// write returns a message as before_message_write leaves it, or nil if that blocks it.
func (r *agentRun) write(ctx context.Context, message value) value {
	decided := r.fire(ctx, "before_message_write", object{"message": message}, object{"agentId": r.AgentID, "sessionKey": r.SessionKey}).Result
	if decided.Get("block").IsTrue() {
		return nil
	}
	return decided.Get("message").Or(message)
}

func (r *agentRun) store(message value) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if message != nil {
		r.stored = append(r.stored, message)
	}
}

// transcript is the conversation as hooks see it, with the user's bare text.
func (r *agentRun) transcript() value {
	var all []value
	for _, message := range slices.Concat(r.history, r.stored) {
		if message.Get("role").Text() == "user" && message.Get("content").Kind() == jsonedit.String {
			message = message.CopyObject().Set("content", turn.User(turn.TextOf(message)).Get("content"))
		}
		if !message.Get("excludeFromContext").IsTrue() {
			all = append(all, message)
		}
	}
	return jsonedit.NewArray(all...)
}

// attempt builds the prompt, and asks the model until it calls no more tools.
func (r *agentRun) attempt(ctx context.Context, text string) outcome {
	tools := r.openToolbox(ctx)
	defer tools.release()
	request, prompt, err := r.prepare(ctx, tools, text)
	if err != nil {
		r.reportIn(ctx, diag.From(err, "model-failed"))
		return outcome{replies: notice("The model could not be asked.")}
	}
	gate := r.fire(ctx, "before_agent_run", object{
		"prompt": prompt, "systemPrompt": request.System, "messages": r.transcript(),
		"accountId": r.AccountID, "channelId": r.ChatID, "senderId": r.SenderID, "senderIsOwner": r.IsOwner,
	}, r.runContext())
	if gate.Failure != nil || gate.Result.Get("decision", "outcome").Text() == "block" {
		refusal := strings.TrimSpace("Blocked by " + cmp.Or(gate.Result.Get("pluginId").Text(), "a hook that failed") + ". " + gate.Result.Get("decision", "message").Text())
		r.store(r.write(ctx, r.userMessage(refusal)))
		r.fireEnd(ctx, object{"success": false, "error": refusal})
		return outcome{replies: notice(refusal)}
	}
	prompt = r.envelope(prompt)
	r.fire(ctx, "llm_input", with(r.ids(), object{
		"systemPrompt": request.System, "prompt": prompt, "historyMessages": r.transcript(), "imagesCount": 0, "tools": tools.described(),
	}), r.runContext())
	if asked := r.write(ctx, r.userMessage(text)); len(r.messages) == 0 {
		r.store(asked)
	}
	r.messages = append(r.messages, turn.User(prompt))
	for {
		answer, err := r.ask(ctx, *request)
		calls := turn.CallsOf(answer)
		if err != nil || len(calls) == 0 {
			return r.conclude(ctx, answer, err)
		}
		// OpenClaw keeps no message that calls only tools that do not exist.
		isKept := slices.ContainsFunc(calls, tools.knows)
		if r.messages = append(r.messages, answer); isKept {
			r.store(r.write(ctx, answer))
		}
		tools.callAll(ctx, calls, isKept)
	}
}

// ask makes one request. On failure it still returns an assistant message, with the error in it.
func (r *agentRun) ask(ctx context.Context, request turn.Request) (answer value, err error) {
	if err = ctx.Err(); err != nil {
		return r.completed(nil, err), err
	}
	if r.requests++; r.requests > maxModelRequests {
		err = diag.Errorf("too-many-requests", "the model was asked %d times in one turn and is still calling tools", maxModelRequests)
		return r.completed(nil, err), err
	}
	request.Messages = slices.Concat(request.Messages, r.messages, r.conversationIDs())
	event := with(r.ids(), r.budget(), object{"callId": fmt.Sprint(r.RunID, ":model:", r.requests), "sessionKey": r.SessionKey, "api": r.api, "transport": "auto"})
	about := with(r.budget(), object{"runId": r.RunID, "sessionKey": r.SessionKey, "sessionId": r.sessionID, "modelProviderId": r.provider, "modelId": r.modelID, "trace": r.traceIDs})
	request.OnStart = sync.OnceFunc(func() {
		r.fire(ctx, "model_call_started", event, about)
		r.record(ctx, turn.Event{Request: &request})
	})
	began := time.Now()
	answer, err = r.model.Complete(ctx, &request)
	request.Started()
	if reason := answer.Get("stopReason").Text(); err == nil && (reason == "error" || reason == "aborted") {
		err = errors.New(cmp.Or(answer.Get("errorMessage").Text(), "the model's answer ended with "+reason))
	}
	answer = r.completed(answer, err)
	took := time.Since(began).Milliseconds()
	ended := object{
		"outcome": "completed", "durationMs": took, "timeToFirstByteMs": took,
		"requestPayloadBytes": len(jsonedit.From(&request).String()), "responseStreamBytes": len(answer.String()),
	}
	if err != nil {
		ended["outcome"], ended["errorCategory"] = "error", "Error"
	} else {
		r.record(ctx, turn.Event{Answer: answer})
	}
	r.fire(ctx, "model_call_ended", with(event, ended), about)
	return answer, err
}

// completed fills in what an assistant message lacks, and counts its usage.
func (r *agentRun) completed(answer value, err error) value {
	if err != nil {
		answer = turn.Assistant("").With(jsonedit.From(object{"stopReason": "error", "errorMessage": diag.From(err, "").Message}))
	}
	zero := object{"input": 0, "output": 0, "cacheRead": 0, "cacheWrite": 0}
	usage := jsonedit.From(with(zero, object{"totalTokens": 0, "cost": with(zero, object{"total": 0})})).With(answer.Get("usage"))
	for key := range zero {
		r.usage[key] += usage.Get(key).Number()
		r.usage["total"] += usage.Get(key).Number()
	}
	return jsonedit.From(object{"role": "assistant", "api": r.api, "provider": r.provider, "model": r.modelID, "timestamp": now()}).With(answer).Set("usage", usage)
}

// conclude ends an attempt with the model's last answer, or its failure.
func (r *agentRun) conclude(ctx context.Context, answer value, err error) outcome {
	text, before := turn.TextOf(answer), len(r.stored)
	r.store(r.write(ctx, answer))
	revision := ""
	if err == nil {
		revision = r.askToFinalize(ctx, text)
	}
	if revision == "" {
		// OpenClaw reports success here even if the model has failed.
		r.fireEnd(ctx, object{"success": true})
	}
	texts := slices.DeleteFunc([]string{text}, func(text string) bool { return text == "" })
	r.fire(ctx, "llm_output", with(r.ids(), r.budget(), object{
		"resolvedRef": r.provider + "/" + r.modelID, "harnessId": "openclaw", "assistantTexts": texts, "lastAssistant": answer, "usage": r.usage,
	}), with(r.runContext(), r.budget()))

	owesReply := r.Entry == turn.ViaChannel && (!r.IsGroup || r.WasMentioned)
	if err == nil && revision == "" && (!isSilent(text) || !owesReply) {
		payload := present(object{"text": text, "replyToId": r.ID, "replyToTag": false, "audioAsVoice": false})
		return outcome{replies: finalReplies(jsonedit.From(payload)), isAccepted: true}
	}
	r.stored = r.stored[:before]
	return r.afterDropped(ctx, revision, err)
}

// afterDropped decides what follows an answer that was dropped.
func (r *agentRun) afterDropped(ctx context.Context, revision string, err error) outcome {
	switch status, _ := errors.AsType[*turn.StatusError](err); {
	case revision != "":
		return outcome{followUp: "Your answer was not sent. Write it again, taking this into account:\n\n" + revision}
	case status != nil && status.IsTransient() && r.retries < maxRetries:
		r.retries++
		r.reportIn(ctx, diag.Infof("model-retried", "%v; asking again", status))
		select {
		case <-time.After(status.RetryAfter):
		case <-ctx.Done():
		}
		return outcome{followUp: "The last request failed. Go on from where you were."}
	case err != nil:
		r.reportIn(ctx, diag.From(err, "model-failed"))
		return outcome{replies: notice("The model did not answer.")}
	case !r.wasSilent:
		r.wasSilent = true
		return outcome{followUp: "This message needs a reply. Write one."}
	}
	r.reportIn(ctx, diag.Warningf("no-reply", "the model stayed silent twice on a message that needs a reply"))
	return outcome{replies: notice("The model gave no reply.")}
}

// askToFinalize returns what a hook wants revised, or "".
func (r *agentRun) askToFinalize(ctx context.Context, text string) string {
	decided := r.fire(ctx, "before_agent_finalize", with(r.ids(), object{
		"sessionKey": r.SessionKey, "cwd": r.WorkspaceDir, "transcriptPath": r.SessionKey, "stopHookActive": false, "lastAssistantMessage": text, "messages": r.transcript(),
	}), r.runContext()).Result
	limit := maxRevisions
	if retry := decided.Get("retry"); retry != nil {
		limit = min(limit, max(1, int(retry.Get("maxAttempts").Number())))
	}
	if decided.Get("action").Text() != "revise" || r.revisions >= limit {
		return ""
	}
	r.revisions++
	return paragraphs(decided.Get("reason").Text(), decided.Get("retry", "instruction").Text())
}

func (r *agentRun) fireEnd(ctx context.Context, how object) {
	r.fire(ctx, "agent_end", with(how, object{"runId": r.RunID, "messages": r.transcript(), "durationMs": time.Since(r.began).Milliseconds()}), r.runContext())
}
