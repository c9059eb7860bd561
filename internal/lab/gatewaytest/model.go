package gatewaytest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"openclaw/internal/jsonedit"
)

// A scriptedModel speaks the streamed openai-completions API. Its last answer repeats.
type scriptedModel struct {
	mutex   sync.Mutex
	answers []*jsonedit.Value
	calls   int
}

func (m *scriptedModel) play(answers []*jsonedit.Value) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.answers = answers
}

func (m *scriptedModel) answer(w http.ResponseWriter, request *jsonedit.Value) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	answer := jsonedit.From(object{"text": "unscripted"})
	if len(m.answers) > 0 {
		answer = m.answers[0]
	}
	if len(m.answers) > 1 {
		m.answers = m.answers[1:]
	}
	if status := int(answer.Get("status").Number()); status != 0 {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(object{"error": object{"message": answer.Get("error").Or(jsonedit.NewString("scripted failure"))}})
		return
	}
	message, finish := object{"role": "assistant", "content": answer.Get("text")}, "stop"
	if calls := m.toolCalls(answer, request); len(calls) > 0 {
		message["tool_calls"], finish = calls, "tool_calls"
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, choice := range []object{{"index": 0, "delta": message}, {"index": 0, "delta": object{}, "finish_reason": finish}} {
		fmt.Fprintf(w, "data: %s\n\n", jsonedit.From(object{"id": "scripted", "object": "chat.completion.chunk", "model": request.Get("model"), "choices": []object{choice}}))
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}

// toolCalls goes through tool_call for a tool that Tool Search has deferred, unless the answer says byName.
func (m *scriptedModel) toolCalls(answer, request *jsonedit.Value) (calls []object) {
	isOffered := func(name string) bool {
		return slices.ContainsFunc(request.Get("tools").Items(), func(tool *jsonedit.Value) bool { return tool.Get("function", "name").Text() == name })
	}
	wanted := answer.Get("tools").Items()
	if answer.Get("tool") != nil {
		wanted = []*jsonedit.Value{answer}
	}
	for index, call := range wanted {
		name, args := call.Get("tool").Text(), call.Get("args").Or(jsonedit.NewObject())
		if !call.Get("byName").IsTrue() && !isOffered(name) && isOffered("tool_call") {
			name, args = "tool_call", jsonedit.From(object{"id": name, "args": args})
		}
		m.calls++
		calls = append(calls, object{"index": index, "id": fmt.Sprint("call", m.calls), "type": "function", "function": object{"name": name, "arguments": args.String()}})
	}
	return calls
}
