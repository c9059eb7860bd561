package completions

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"openclaw/internal/jsonedit"
)

func parsed(t *testing.T, text string) value {
	t.Helper()
	document, err := jsonedit.Parse("test", text, jsonedit.JSON5)
	if err != nil {
		t.Fatal(err)
	}
	return document.Root
}

func TestPayload(t *testing.T) {
	got := Payload(parsed(t, `{id: "m", maxTokens: 9}`), parsed(t, `{systemPrompt: "S", tools: [{name: "t", description: "d", parameters: {type: "object"}}], messages: [
		{role: "user", content: [{type: "text", text: "hi"}]},
		{role: "assistant", content: [{type: "thinking", thinking: "hm"}, {type: "toolCall", id: "c", name: "t", arguments: {a: 1}}]},
		{role: "toolResult", toolCallId: "c", content: [{type: "text", text: "r"}], details: {hidden: true}},
		{role: "custom", content: "x"}, {role: "assistant", content: []}]}`), parsed(t, `{temperature: 0}`))
	want := parsed(t, `{model: "m", stream: true, stream_options: {include_usage: true}, max_completion_tokens: 9, temperature: 0, tool_choice: "auto",
		tools: [{type: "function", function: {name: "t", description: "d", parameters: {type: "object"}}}],
		messages: [{role: "system", content: "S"}, {role: "user", content: "hi"},
			{role: "assistant", content: null, tool_calls: [{id: "c", type: "function", function: {name: "t", arguments: '{"a":1}'}}]},
			{role: "tool", tool_call_id: "c", content: "r"}]}`)
	if !jsonedit.Equal(got, want) {
		t.Errorf("got %s", got)
	}
}

func events(deltas ...string) (stream string) {
	for _, delta := range deltas {
		stream += `data: {"choices":[` + delta + "]}\n\n"
	}
	return stream
}

func send(t *testing.T, handler http.HandlerFunc) (value, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	model := jsonedit.From(object{"id": "m", "provider": "p", "baseUrl": server.URL + "/v1/"})
	return Send(t.Context(), Request{Model: model, Payload: parsed(t, `{own: 1}`), APIKey: "key", Headers: map[string]string{"x-own": "1"}})
}

func TestSendJoinsTheStream(t *testing.T) {
	message, err := send(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if got := strings.Join([]string{r.URL.Path, r.Header.Get("Authorization"), r.Header.Get("X-Own"), string(body)}, " "); got != `/v1/chat/completions Bearer key 1 {"own":1}` {
			t.Errorf("the request was %s", got)
		}
		_, _ = io.WriteString(w, strings.Repeat(": waiting\n\n", 400)+events(`{"delta":{"content":"He"}}`, `{"delta":{"content":"y"}}`,
			`{"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"one","arguments":"{\"n\""}},{"index":1,"id":"b","function":{"name":"two"}}]}}`,
			`{"delta":{"tool_calls":[{"index":0,"function":{"arguments":":1}"}}]},"finish_reason":"tool_calls"}`)+
			`data: {"choices":[],"usage":{"prompt_tokens":3,"completion_tokens":2}}`+"\n\ndata: [DONE]\n\n")
	})
	want := parsed(t, `[{type: "text", text: "Hey"}, {type: "toolCall", id: "a", name: "one", arguments: {n: 1}}, {type: "toolCall", id: "b", name: "two", arguments: {}}]`)
	if err != nil || !jsonedit.Equal(message.Get("content"), want) || message.Get("stopReason").Text() != "toolUse" || message.Get("usage", "totalTokens").Number() != 5 {
		t.Errorf("got %s, %v", message, err)
	}
}

func TestSendNamesEachFailure(t *testing.T) {
	for _, c := range []struct {
		status           int
		kind, body, want string
	}{
		{200, "text/event-stream", events(`{"delta":{"content":"Hal"}}`), "was cut before the answer was complete"},
		{200, "text/event-stream", "data: {\"choi\n\n", "broke before the answer was complete"},
		{200, "text/event-stream", "data: {\"error\":{\"message\":\"busy\"}}\n\n", "failed while it answered: busy"},
		{200, "text/event-stream", events(`{"delta":{"tool_calls":[{"function":{"name":"t","arguments":"{"}}]},"finish_reason":"length"}`), "for t are not JSON; it ended with length"},
		{200, "text/html", "<html>", `answered with "text/html"`},
		{401, "application/json", `{"error":{"message":"bad key"}}`, "bad key"},
		{503, "text/plain", "later", "later"},
		{307, "text/plain", "", "Temporary Redirect"},
	} {
		_, err := send(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", c.kind)
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		})
		if failure, is := errors.AsType[*Error](err); !is || !strings.Contains(failure.Message, c.want) || cmp.Or(failure.Status, 200) != c.status {
			t.Errorf("got %#v, want %q", err, c.want)
		}
	}
}
