package commands

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/host"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

// A conversation takes the author's messages through turns, for `plugins chat` and the screen of `plugins dev`.
type conversation struct {
	// view, if set, shows each step, and all, if set, keeps it.
	view *chatView
	all  *turn.Result
	// isPlayable is set if there is no model but the built-in one.
	isPlayable bool

	mutex sync.Mutex
	// lastResult is that of the turn's latest tool call.
	lastResult *jsonedit.Value
}

func (c *conversation) help() string {
	if c.isPlayable {
		return "Type a message, /new, or !TOOL {args} to call a tool as the model."
	}
	return "Type a message, or /new."
}

// trace is for host.Options.
func (c *conversation) trace(event turn.Event) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if event.ToolCall != nil {
		c.lastResult = event.ToolCall.Result
	}
	if c.view != nil {
		c.view.event(event)
	}
}

// say runs one turn. What goes wrong in it is reported by the host.
func (c *conversation) say(ctx context.Context, h *host.Host, text string) error {
	message := turn.FromOwner(text)
	if name, typed, _ := strings.Cut(strings.TrimPrefix(text, "!"), " "); c.isPlayable && strings.HasPrefix(text, "!") && name != "" {
		args, err := objectFlag("the arguments", strings.TrimSpace(typed))
		if err != nil {
			return err
		}
		message.Model = &playedModel{conversation: c, call: turn.Call{ID: "call-" + rand.Text(), Name: name, Args: args}}
	}
	// Replies are shown from here, since the trace also has those of sub-agents.
	result, err := h.Turn(ctx, message, turn.Delivery{Deliver: func(_ context.Context, reply turn.Reply) (string, error) {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		if c.view != nil {
			c.view.reply(reply)
		}
		return rand.Text(), nil
	}})
	h.Settle(ctx)
	if c.all != nil {
		for _, event := range result.Events {
			c.all.Add(event)
		}
	}
	return err
}

// A playedModel makes the call that the author has typed, and then repeats its result.
type playedModel struct {
	*conversation
	call      turn.Call
	hasCalled bool
}

func (m *playedModel) Complete(_ context.Context, request *turn.Request) (*jsonedit.Value, error) {
	request.Started()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if !m.hasCalled {
		m.hasCalled, m.lastResult = true, nil
		return turn.Assistant("", request.Route(m.call)), nil
	}
	result := m.lastResult
	for _, message := range slices.Backward(request.Messages) {
		if message.Get("toolCallId").Text() == m.call.ID {
			result = result.Or(message)
		}
	}
	if text := turn.TextOf(result); strings.TrimSpace(text) != "" {
		return turn.Assistant(compactJSON(text)), nil
	}
	return turn.Assistant(m.call.Name + " gave no text."), nil
}
