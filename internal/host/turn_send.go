package host

import (
	"context"
	"errors"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

// Send delivers a reply outside a turn, through the outbound hooks that the delivery asks for. The message says where
// it goes. The error is turn.ErrCancelled if a hook cancelled it.
func (h *Host) Send(ctx context.Context, to turn.Message, reply turn.Reply, delivery turn.Delivery) error {
	return h.newTurn(to, delivery).send(ctx, reply)
}

// sendAll tries a notice if hooks have cancelled every reply.
func (t *conversationTurn) sendAll(ctx context.Context, replies []turn.Reply) {
	cancelled := 0
	for _, reply := range replies {
		if err := t.send(ctx, reply); errors.Is(err, turn.ErrCancelled) {
			cancelled++
		} else if err != nil {
			t.reportIn(ctx, diag.From(err, "delivery-failed"))
		}
	}
	if cancelled > 0 && cancelled == len(replies) {
		_ = t.send(ctx, notice("The reply could not be delivered.")[0])
	}
}

func (t *conversationTurn) send(ctx context.Context, reply turn.Reply) (err error) {
	switch t.delivery.Hooks {
	case turn.SendHooksAfter:
		defer func(original turn.Reply) { _, _ = t.beforeSending(ctx, original) }(reply)
	case turn.AllSendHooks, turn.NoMessageSent:
		if reply, err = t.beforeSending(ctx, reply); err != nil {
			return err
		}
	}
	messageID := ""
	if t.delivery.Deliver != nil {
		messageID, err = t.delivery.Deliver(ctx, reply)
	}
	if err == nil {
		t.record(ctx, turn.Event{Reply: &reply})
	}
	if t.delivery.Hooks == turn.AllSendHooks && !errors.Is(err, turn.ErrCancelled) {
		ids := object{"messageId": messageID, "sessionKey": t.SessionKey, "runId": t.RunID}
		event := with(ids, object{"to": t.To, "content": reply.Text(), "success": err == nil})
		if err != nil {
			event["error"] = diag.From(err, "").Message
		}
		t.fire(ctx, "message_sent", event, with(t.messageContext(), ids))
	}
	return err
}

// beforeSending returns the reply as reply_payload_sending and message_sending leave it.
func (t *conversationTurn) beforeSending(ctx context.Context, reply turn.Reply) (turn.Reply, error) {
	event := object{"payload": reply.Payload, "kind": reply.Kind, "channel": t.Channel, "sessionKey": t.SessionKey, "runId": t.RunID}
	if t.usageState != nil {
		event["usageState"] = t.usageState
	}
	decided := t.fire(ctx, "reply_payload_sending", event, with(t.messageContext(), object{"messageId": t.Message.ID, "senderId": t.SenderID, "runId": t.RunID})).Result
	if decided.Get("cancel").IsTrue() {
		return reply, turn.ErrCancelled
	}
	reply.Payload = decided.Get("payload").Or(reply.Payload)
	media := slices.DeleteFunc(append([]string{reply.Payload.Get("mediaUrl").Text()}, reply.Payload.Get("mediaUrls").Strings()...), func(url string) bool { return url == "" })
	decided = t.fire(ctx, "message_sending", object{
		"to": t.To, "content": reply.Text(), "replyToId": reply.Payload.Get("replyToId").Text(), "threadId": t.ThreadID,
		"metadata": object{"channel": t.Channel, "accountId": t.AccountID, "mediaUrls": media},
	}, t.messageContext()).Result
	if decided.Get("cancel").IsTrue() {
		return reply, turn.ErrCancelled
	}
	if content := decided.Get("content"); content.Kind() == jsonedit.String {
		reply.Payload = reply.Payload.CopyObject().Set("text", content)
	}
	return reply, nil
}
