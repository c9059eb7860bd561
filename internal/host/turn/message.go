// Package turn holds what goes into and comes out of a conversation turn: messages, models, replies and the trace.
// host.Host.Turn runs it.
package turn

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"openclaw/internal/jsonedit"
)

type (
	value  = *jsonedit.Value
	object = map[string]any
)

// An Entry is the way by which a message reaches the agent.
type Entry int

const (
	// ViaChannel is a message from a channel or from chat.send.
	ViaChannel Entry = iota
	// ViaAgent is `openclaw agent` or a sub-agent. It has no commands, no inbound or outbound hooks, and no channel.
	ViaAgent
)

// Webchat is the channel of chat.send.
const Webchat = "webchat"

// A Message is what someone says, with who says it and where. Only Text is required.
type Message struct {
	Entry Entry
	// Text is what the agent reads. CommandText, if set, is what is searched for a /command.
	Text, CommandText string
	ID                string
	// Timestamp is in milliseconds.
	Timestamp int64

	Channel, AccountID string
	// From and To are the channel's addresses, and replies go to To. ChatID is the conversation's bare id.
	From, To, ChatID, ThreadID string
	SenderID, SenderName       string
	IsGroup, WasMentioned      bool
	// Authorized lets the sender use commands, unless the config says otherwise. IsOwner does so in any case.
	Authorized, IsOwner bool

	AgentID, SessionKey string
	// RunID is made up if empty.
	RunID string
	// ExtraSystemPrompt is added to the system prompt.
	ExtraSystemPrompt string
	// NoTools offers the model none.
	NoTools bool
	// Model, if set, answers this turn whichever model is named, as a script does. ModelName replaces the default provider/model.
	Model     Model
	ModelName string
	// Context is the channel's own description of the message, which reply_dispatch gets.
	Context *jsonedit.Value
}

// FromOwner is a message that the operator types.
func FromOwner(text string) Message {
	return Message{Text: text, Authorized: true, IsOwner: true}
}

// FromContext reads the inbound context that a channel hands to the SDK.
func FromContext(context *jsonedit.Value) Message {
	first := func(keys ...string) (text string) {
		for _, key := range keys {
			if member := context.Get(key); member.Kind() == jsonedit.Number {
				text = cmp.Or(text, member.String())
			} else {
				text = cmp.Or(text, member.Text())
			}
		}
		return text
	}
	return Message{
		Text: first("BodyForAgent", "Body", "RawBody"), CommandText: first("BodyForCommands", "CommandBody", "RawBody", "Body"),
		ID: first("MessageSidFull", "MessageSid"), Timestamp: int64(context.Get("Timestamp").Number()),
		Channel: strings.ToLower(first("OriginatingChannel", "Surface", "Provider")), AccountID: first("AccountId"),
		From: first("From"), To: first("OriginatingTo", "To"), ChatID: first("ChatId"), ThreadID: first("MessageThreadId"),
		SenderID: first("SenderId"), SenderName: first("SenderName"), AgentID: first("AgentId"), SessionKey: first("SessionKey"),
		IsGroup: first("ChatType") == "group" || first("ChatType") == "channel", WasMentioned: context.Get("WasMentioned").IsTrue(),
		Authorized: context.Get("CommandAuthorized").IsTrue(), ExtraSystemPrompt: first("GroupSystemPrompt"), Context: context,
	}
}

// SendHooks says which of the outbound hooks the host fires round a delivery.
type SendHooks int

const (
	// AllSendHooks is reply_payload_sending, message_sending, the delivery and message_sent.
	AllSendHooks SendHooks = iota
	// NoMessageSent leaves out the last.
	NoMessageSent
	// NoSendHooks is for a Deliver that hands the reply to the SDK's dispatcher, which fires them itself.
	NoSendHooks
	// SendHooksAfter delivers first and then fires the first two, as chat.send does.
	SendHooksAfter
)

// ErrCancelled is returned by a Deliver whose own hooks cancelled the reply. The turn then tries a notice.
var ErrCancelled = errors.New("a hook cancelled the reply")

// A Delivery takes a turn's replies. Its functions may call plugins, and may be nil.
type Delivery struct {
	// Deliver returns the id that the platform gave to the message, if there is one.
	Deliver func(context.Context, Reply) (messageID string, err error)
	Hooks   SendHooks
	// OnReplyStart is called when the agent starts to work.
	OnReplyStart func(context.Context)
}

// A Reply is one outbound message.
type Reply struct {
	// Kind is "final", or "tool" or "block" from a reply_dispatch handler.
	Kind string `json:"kind"`
	// Payload is the SDK's ReplyPayload: text, replyToId, isError and so on.
	Payload *jsonedit.Value `json:"payload"`
}

// Text returns the payload's text.
func (r Reply) Text() string { return r.Payload.Get("text").Text() }
