package turn

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// An Event is one step of a turn. Exactly one of its fields is set.
type Event struct {
	Hook    *HookRun
	Request *Request
	// Answer is the model's assistant message.
	Answer   *jsonedit.Value
	ToolCall *ToolCall
	// Reply has been delivered.
	Reply   *Reply
	Problem *diag.Diagnostic
}

// A HookRun is one handler's part in a hook.
type HookRun struct {
	Name     string          `json:"name"`
	PluginID string          `json:"pluginId"`
	Answer   *jsonedit.Value `json:"answer"`
	// Changed holds the members of the hook's result that this handler changed, or is nil.
	Changed *jsonedit.Value `json:"changed,omitempty"`
	Error   string          `json:"error,omitempty"`
}

// A ToolCall is one use of a plugin's tool, and not the tool_call round it.
type ToolCall struct {
	Name string `json:"name"`
	// Args are those that the tool got, after the hooks.
	Args    *jsonedit.Value `json:"args"`
	Result  *jsonedit.Value `json:"result"`
	IsError bool            `json:"isError"`
	// Failure is why the call was refused or threw, or nil.
	Failure *diag.Diagnostic `json:"-"`
}

// A Result is a whole turn. Its JSON is that of `plugins chat`.
type Result struct {
	Replies     []string           `json:"replies"`
	ToolCalls   []*ToolCall        `json:"toolCalls"`
	Hooks       []*HookRun         `json:"hooks"`
	Requests    []*Request         `json:"requests"`
	Diagnostics []*diag.Diagnostic `json:"diagnostics"`
	// Events are the same steps, in their order.
	Events []Event `json:"-"`
}

// NewResult returns a result whose lists are empty, and not null.
func NewResult() *Result {
	return &Result{Replies: []string{}, ToolCalls: []*ToolCall{}, Hooks: []*HookRun{}, Requests: []*Request{}, Diagnostics: []*diag.Diagnostic{}}
}

// Add appends an event.
func (r *Result) Add(event Event) {
	switch r.Events = append(r.Events, event); {
	case event.Hook != nil:
		r.Hooks = append(r.Hooks, event.Hook)
	case event.Request != nil:
		r.Requests = append(r.Requests, event.Request)
	case event.ToolCall != nil:
		r.ToolCalls = append(r.ToolCalls, event.ToolCall)
	case event.Reply != nil:
		r.Replies = append(r.Replies, event.Reply.Text())
	case event.Problem != nil:
		r.Diagnostics = append(r.Diagnostics, event.Problem)
	}
}

// Failed reports whether a handler, a tool, the model or a delivery failed.
func (r *Result) Failed() bool {
	return slices.ContainsFunc(r.Diagnostics, func(problem *diag.Diagnostic) bool { return problem.Severity == diag.Error })
}
