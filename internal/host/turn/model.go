package turn

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"openclaw/internal/jsonedit"
)

// A Model answers requests.
type Model interface {
	// Complete returns an assistant message; see Assistant. It calls Request.Started just before it asks.
	// A *StatusError may be retried, and any other error ends the turn.
	Complete(context.Context, *Request) (*jsonedit.Value, error)
}

// A Preparer is a Model that adjusts each attempt's system prompt and tools, before the prompt hooks see them.
type Preparer interface {
	Prepare(context.Context, *Request) error
}

// A Describer is a Model that knows its API and the size of its context window.
type Describer interface {
	Describe() (api string, contextWindow int)
}

// A Request is all that a model receives.
type Request struct {
	System string `json:"system"`
	// Messages have the SDK's form: the roles user, assistant and toolResult. In a turn from a channel the last one
	// is a user message with the conversation's ids, and not the user's text.
	Messages []*jsonedit.Value `json:"messages"`
	Tools    []Tool            `json:"tools"`

	Provider, ModelID   string `json:"-"`
	AgentID, SessionKey string `json:"-"`
	// UserText is the bare message that began the turn.
	UserText string `json:"-"`
	// OnStart fires model_call_started. Use Started.
	OnStart func() `json:"-"`
}

// Started says that the request is about to leave. If a model does not call it, the turn does so afterwards.
func (r *Request) Started() {
	if r.OnStart != nil {
		r.OnStart()
	}
}

// A Tool is what a model is told of one.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  *jsonedit.Value `json:"parameters"`
}

// A Call is a model's request to run a tool.
type Call struct {
	ID, Name string
	Args     *jsonedit.Value
}

// A StatusError is a model's refusal, with an HTTP status.
type StatusError struct {
	Status  int
	Message string
	// RetryAfter is how long to wait before another attempt.
	RetryAfter time.Duration
}

func (e *StatusError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("the model answered with status %d: %s", e.Status, e.Message), ": ")
}

// IsTransient reports whether another attempt may succeed.
func (e *StatusError) IsTransient() bool {
	return e.Status >= http.StatusInternalServerError || e.Status == http.StatusTooManyRequests || e.Status == http.StatusRequestTimeout
}

// Assistant returns an assistant message. The turn adds the api, provider, model, usage and timestamp that it lacks.
func Assistant(text string, calls ...Call) *jsonedit.Value {
	content, stopReason := []object{}, "stop"
	if text != "" {
		content = append(content, object{"type": "text", "text": text})
	}
	for _, call := range calls {
		content, stopReason = append(content, object{"type": "toolCall", "id": call.ID, "name": call.Name, "arguments": call.Args.Or(jsonedit.NewObject())}), "toolUse"
	}
	return jsonedit.From(object{"role": "assistant", "content": content, "stopReason": stopReason})
}

// User returns a user message.
func User(text string) *jsonedit.Value {
	return jsonedit.From(object{"role": "user", "content": []object{{"type": "text", "text": text}}, "timestamp": time.Now().UnixMilli()})
}

// TextOf returns the text of a message or of a tool's result.
func TextOf(message *jsonedit.Value) string {
	var texts []string
	for _, block := range message.Get("content").Items() {
		if block.Get("type").Text() == "text" {
			texts = append(texts, block.Get("text").Text())
		}
	}
	return message.Get("content").Text() + strings.Join(texts, "\n")
}

// CallsOf returns the tool calls in an assistant message.
func CallsOf(message *jsonedit.Value) (calls []Call) {
	for _, block := range message.Get("content").Items() {
		if block.Get("type").Text() == "toolCall" {
			calls = append(calls, Call{block.Get("id").Text(), block.Get("name").Text(), block.Get("arguments")})
		}
	}
	return calls
}

// Echo is the model that repeats the user's message.
type Echo struct{}

// Complete implements Model.
func (Echo) Complete(_ context.Context, request *Request) (*jsonedit.Value, error) {
	request.Started()
	text := request.UserText
	if text == "" && len(request.Messages) > 0 {
		text = TextOf(request.Messages[len(request.Messages)-1])
	}
	return Assistant(text), nil
}
