package turn

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// CallTool is the tool through which a model calls the others when Tool Search is on.
const CallTool = "tool_call"

const scriptForm = `{type: "array", items: {
	type: "object", additionalProperties: false, minProperties: 1,
	properties: {
		text: {type: "string"}, status: {type: "integer", minimum: 400, maximum: 599}, error: {type: "string"},
		tool: {type: "string", minLength: 1}, args: {type: "object"}, byName: {type: "boolean"},
		tools: {type: "array", minItems: 1, items: {
			type: "object", required: ["tool"], additionalProperties: false,
			properties: {tool: {type: "string", minLength: 1}, args: {type: "object"}, byName: {type: "boolean"}},
		}},
	},
	dependencies: {args: ["tool"], byName: ["tool"], error: ["status"]},
}}`

// A Script is a model whose answers are given in advance.
type Script struct {
	mutex       sync.Mutex
	answers     []value
	used, calls int
}

// NewScript takes a list of answers, or one: {text}, {tool, args}, {tools: [{tool, args}]} or {status, error}.
// A tool that Tool Search has deferred is called through tool_call, unless its answer has byName.
func NewScript(answers *jsonedit.Value) (*Script, error) {
	if answers.Kind() == jsonedit.Object {
		answers = jsonedit.NewArray(answers)
	}
	form, err := jsonedit.Parse("", scriptForm, jsonedit.JSON5)
	if err != nil {
		return nil, err
	}
	compiled, err := schema.Compile(form.Root)
	if err != nil {
		return nil, err
	}
	if problems := compiled.Explain(answers.Or(jsonedit.NewNull())); problems != "" {
		return nil, diag.Errorf("invalid-script", "invalid script: %s", problems).
			WithFix(`A script is a list of answers: {"text"}, {"tool", "args"}, {"tools": [...]} or {"status"}.`)
	}
	return &Script{answers: answers.Items()}, nil
}

// Unused counts the answers that no request has taken.
func (s *Script) Unused() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.answers) - s.used
}

// Used returns the answers that requests have taken.
func (s *Script) Used() []*jsonedit.Value {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.answers[:s.used]
}

// Complete implements Model.
func (s *Script) Complete(_ context.Context, request *Request) (*jsonedit.Value, error) {
	request.Started()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.used == len(s.answers) {
		return nil, diag.Errorf("script-exhausted", "the script has run out: it has no answer for request %d", s.used+1).
			WithFix(`The model is asked again after each tool call and each retry. End the script with {"text": "..."}.`)
	}
	answer := s.answers[s.used]
	if s.used++; answer.Get("status") != nil {
		return nil, &StatusError{Status: int(answer.Get("status").Number()), Message: answer.Get("error").Text()}
	}
	var calls []Call
	for _, wanted := range append([]value{answer}, answer.Get("tools").Items()...) {
		if wanted.Get("tool") == nil {
			continue
		}
		s.calls++
		call := Call{fmt.Sprint("call", s.calls), wanted.Get("tool").Text(), wanted.Get("args")}
		if !wanted.Get("byName").IsTrue() {
			call = request.Route(call)
		}
		calls = append(calls, call)
	}
	return Assistant(answer.Get("text").Text(), calls...), nil
}

// Route wraps a call in tool_call if Tool Search has deferred its tool.
func (r *Request) Route(call Call) Call {
	offers := func(name string) bool {
		return slices.ContainsFunc(r.Tools, func(tool Tool) bool { return tool.Name == name })
	}
	if offers(call.Name) || !offers(CallTool) {
		return call
	}
	return Call{call.ID, CallTool, jsonedit.From(object{"id": call.Name, "args": call.Args.Or(jsonedit.NewObject())})}
}
