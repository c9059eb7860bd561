package host

import (
	"context"

	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/host/turn"
)

// turnForChannel runs the turn of a channel's message. The SDK's dispatcher fires the outbound hooks that suit the way in.
func (h *Host) turnForChannel(ctx context.Context, plugin *registry.Loaded, call engine.ServiceCall) (any, error) {
	message, channel := turn.FromContext(call.Args.Items()[0]), call.Ref.At("1")
	message.RunID = newID()
	_, err := h.Turn(ctx, message, turn.Delivery{
		Hooks: turn.NoSendHooks,
		OnReplyStart: func(ctx context.Context) {
			_, err := plugin.Session.Invoke(ctx, engine.Invocation{Function: channel.At("start"), Args: []any{message.RunID}})
			h.reportAny(err)
		},
		Deliver: func(ctx context.Context, reply turn.Reply) (string, error) {
			delivered, err := plugin.Session.Invoke(ctx, engine.Invocation{Function: channel.At("deliver"), Args: []any{reply.Payload, reply.Kind}})
			if err == nil && delivered.Value.IsFalse() {
				err = turn.ErrCancelled
			}
			return "", err
		},
	})
	return nil, err
}

func (h *Host) sessionUpdatedAt(args []value) (any, error) {
	if session, exists := h.Session(args[0].Text()); exists {
		return session.UpdatedAt.UnixMilli(), nil
	}
	return engine.Undefined{}, nil
}

func (h *Host) recordInbound(args []value) (any, error) {
	h.RecordSession(args[0].Text())
	return nil, nil
}
