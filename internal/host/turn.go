package host

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

// A conversationTurn is one message on its way to its replies.
type conversationTurn struct {
	*Host
	turn.Message
	delivery  turn.Delivery
	sessionID string
	// usageState tells reply_payload_sending what the run cost. It is nil if no model was asked.
	usageState object
	// onlyTools, unless nil, are the registrations whose tools are made.
	onlyTools []*registry.Registration
}

// Turn takes a message through the inbound hooks, commands, the agent and the outbound hooks, in OpenClaw's order.
// What fails on the way goes to Report and into the result, and the sender gets a notice. The error is that of ctx.
func (h *Host) Turn(ctx context.Context, message turn.Message, delivery turn.Delivery) (*turn.Result, error) {
	return h.newTurn(message, delivery).take(ctx)
}

// TurnWith is a Turn that offers the tools of some registrations alone, and so runs no other factory.
func (h *Host) TurnWith(ctx context.Context, message turn.Message, tools ...*registry.Registration) (*turn.Result, error) {
	t := h.newTurn(message, turn.Delivery{})
	t.onlyTools = append([]*registry.Registration{}, tools...)
	return t.take(ctx)
}

func (t *conversationTurn) take(ctx context.Context) (*turn.Result, error) {
	t.turns.Add(1)
	defer t.turns.Add(-1)
	events := &trace{result: turn.NewResult()}
	ctx, stop := context.WithCancel(context.WithValue(ctx, traceKey{}, events))
	defer stop()
	replies, isHandled := t.receive(ctx)
	if !isHandled {
		replies = t.answer(ctx)
	}
	if ctx.Err() == nil {
		t.sendAll(ctx, replies)
	}
	return events.result, context.Cause(ctx)
}

func (h *Host) newTurn(m turn.Message, delivery turn.Delivery) *conversationTurn {
	m.AgentID = cmp.Or(m.AgentID, agentOf(m.SessionKey))
	m.SessionKey, m.RunID = cmp.Or(m.SessionKey, "agent:"+m.AgentID+":main"), cmp.Or(m.RunID, newID())
	m.CommandText, m.Timestamp = strings.TrimSpace(cmp.Or(m.CommandText, m.Text)), cmp.Or(m.Timestamp, time.Now().UnixMilli())
	if m.Entry == turn.ViaAgent {
		delivery.Hooks = turn.NoSendHooks
	} else if m.Context == nil {
		m.Channel, m.ID, m.SenderID = cmp.Or(m.Channel, turn.Webchat), cmp.Or(m.ID, newID()), cmp.Or(m.SenderID, "user-1")
		m.From = cmp.Or(m.From, m.Channel+":"+m.SenderID)
	}
	if m.Entry == turn.ViaChannel {
		m.AccountID, m.To = cmp.Or(m.AccountID, "default"), cmp.Or(m.To, m.From)
		m.ChatID = cmp.Or(m.ChatID, strings.TrimPrefix(m.To, m.Channel+":"))
	}
	t := &conversationTurn{Host: h, Message: m, delivery: delivery}
	t.authorize()
	return t
}

// fire runs a hook. Empty strings in its event and context stand for members that are absent.
func (t *conversationTurn) fire(ctx context.Context, hook string, event, about object) *Fired {
	return t.Fire(ctx, Firing{Hook: hook, Event: jsonedit.From(present(event)), Context: present(about)})
}

// present drops the members that are "", apart from texts that a handler may rely on.
func present(members object) object {
	kept := object{}
	for key, member := range members {
		if text, isText := member.(string); !isText || text != "" || key == "content" || key == "body" || key == "prompt" || key == "cleanedBody" {
			kept[key] = member
		}
	}
	return kept
}

func (t *conversationTurn) messageContext() object {
	return object{"channelId": t.Channel, "accountId": t.AccountID, "conversationId": t.To, "sessionKey": t.SessionKey}
}

// receive fires the inbound hooks. If one of them handles the message, it returns that one's replies.
func (t *conversationTurn) receive(ctx context.Context) (replies []turn.Reply, isHandled bool) {
	if t.Entry == turn.ViaAgent {
		return nil, false
	}
	ids := object{"messageId": t.ID, "senderId": t.SenderID, "sessionKey": t.SessionKey}
	about := with(t.messageContext(), ids)
	t.fire(ctx, "message_received", with(ids, object{
		"from": t.From, "content": t.CommandText, "timestamp": t.Timestamp, "threadId": t.ThreadID,
		"metadata": present(object{
			"to": t.To, "provider": t.Channel, "surface": t.Channel, "originatingChannel": t.Channel, "originatingTo": t.To,
			"messageId": t.ID, "senderId": t.SenderID, "senderName": t.SenderName, "threadId": t.ThreadID,
		}),
	}), about)
	event := with(ids, object{"content": t.CommandText, "body": t.Text, "channel": t.Channel, "isGroup": t.IsGroup, "timestamp": t.Timestamp})
	if claimed := t.fire(ctx, "before_dispatch", event, with(about, object{"conversationId": t.ChatID})).Result; claimed != nil {
		return finalReplies(jsonedit.NewObject().Set("text", claimed.Get("text"))), true
	}
	return t.offerDispatch(ctx)
}

// offerDispatch fires reply_dispatch, whose handlers send their replies through a dispatcher.
func (t *conversationTurn) offerDispatch(ctx context.Context) (replies []turn.Reply, isHandled bool) {
	var mutex sync.Mutex
	var queued []turn.Reply
	chatType, nothing := "direct", engine.Answering(engine.Undefined{})
	if t.IsGroup {
		chatType = "group"
	}
	described := t.Context.Or(jsonedit.From(present(object{
		"Body": t.Text, "BodyForAgent": t.Text, "RawBody": t.CommandText, "CommandBody": t.CommandText, "BodyForCommands": t.CommandText,
		"From": t.From, "To": t.To, "SessionKey": t.SessionKey, "AgentId": t.AgentID, "AccountId": t.AccountID, "MessageSid": t.ID,
		"ChatType": chatType, "SenderId": t.SenderID, "SenderName": t.SenderName, "Timestamp": t.Timestamp, "Provider": t.Channel, "Surface": t.Channel,
		"CommandAuthorized": t.Authorized, "OriginatingChannel": t.Channel, "OriginatingTo": t.To,
	})))
	fired := t.fire(ctx, "reply_dispatch", object{
		"ctx": described, "sessionKey": t.SessionKey, "sendPolicy": "allow", "inboundAudio": false, "ttsChannel": t.Channel, "sourceReplyDeliveryMode": "automatic",
		"originatingChannel": t.Channel, "originatingTo": t.To, "originatingAccountId": t.AccountID, "originatingChatType": chatType,
		"shouldRouteToOriginating": false, "shouldSendToolSummaries": false, "shouldSendFullToolDetails": false, "suppressUserDelivery": false, "suppressReplyLifecycle": false,
	}, object{
		"cfg": t.Config(), "dispatchKind": "agent", "abortSignal": engine.Signal{}, "markIdle": nothing, "recordProcessed": nothing, "onAgentRunStart": nothing,
		"onReplyStart": engine.Callback{Async: true, Run: func([]value) (any, error) { t.startReply(ctx); return engine.Undefined{}, nil }},
		"dispatcher": dispatcher(func(reply turn.Reply) {
			mutex.Lock()
			defer mutex.Unlock()
			queued = append(queued, reply)
		}),
	})
	mutex.Lock()
	defer mutex.Unlock()
	if fired.Result == nil {
		t.sendAll(ctx, queued)
		return nil, false
	}
	return queued, true
}

func (t *conversationTurn) startReply(ctx context.Context) {
	if t.delivery.OnReplyStart != nil {
		t.delivery.OnReplyStart(ctx)
	}
}

// answer waits for the session's earlier turn, and then lets a command or the agent reply.
func (t *conversationTurn) answer(ctx context.Context) []turn.Reply {
	reset, tail := t.resetCommand()
	if reset != "" && !t.Authorized {
		return notice("You are not allowed to use this command.")
	}
	var opened SessionState
	var busy chan struct{}
	isNew := false
	t.options.Sessions.edit(t.SessionKey, func(s *session) {
		// A reset opens the session itself.
		if opened, busy, isNew = s.SessionState, s.busy, !s.isOpen && reset == ""; isNew {
			s.isOpen, s.announced = true, true
		}
	})
	if t.sessionID = opened.ID; isNew {
		t.fireSession(ctx, "session_start", opened, nil)
	}
	replies, isHandled := t.runCommand(ctx)
	if isHandled {
		return replies
	}
	select {
	case busy <- struct{}{}:
		defer func() { <-busy }()
	case <-ctx.Done():
		return nil
	}
	if reset != "" {
		if t.resetSession(ctx, t.SessionKey, reset); tail == "" {
			return finalReplies(jsonedit.From(object{"text": "Started a new session."}))
		}
		t.Text = tail
	}
	t.startReply(ctx)
	return append(replies, t.runAgent(ctx)...)
}

// Config returns the host's config as plugins get it.
func (h *Host) Config() *jsonedit.Value {
	alive := h.Alive()
	if len(alive) == 0 {
		return h.Snapshot.HostConfig()
	}
	if edited := h.editedChannels.Load(); edited != nil {
		return alive[0].HostConfig.CopyObject().Set("channels", edited)
	}
	return alive[0].HostConfig
}

// finalReplies leaves out a payload that has nothing to deliver.
func finalReplies(payloads ...value) (replies []turn.Reply) {
	for _, payload := range payloads {
		hasText := Trimmed(payload.Get("text")) != "" && !isSilent(payload.Get("text").Text())
		hasMore := slices.ContainsFunc([]string{"mediaUrl", "mediaUrls", "presentation", "interactive", "channelData"}, func(key string) bool { return payload.Get(key).IsTruthy() })
		if hasText || hasMore {
			replies = append(replies, turn.Reply{Kind: "final", Payload: payload})
		}
	}
	return replies
}

// isSilent recognises the answer by which a model says nothing.
func isSilent(text string) bool {
	return strings.TrimSpace(text) == "" || strings.EqualFold(strings.TrimSpace(text), "NO_REPLY")
}

// notice tells the sender of a failure.
func notice(text string) []turn.Reply {
	return finalReplies(jsonedit.From(object{"text": text, "isError": true}))
}
