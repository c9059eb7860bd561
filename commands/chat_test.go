package commands

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestANewProviderTalksToAnEndpoint(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `data: {"choices": [{"delta": {"content": "%s, with %s"}, "finish_reason": "stop"}]}`+"\n\n", r.URL.Path, r.Header.Get("Authorization"))
	}))
	defer server.Close()
	root := t.TempDir()
	if output, err := openclawIn(t, root, "plugins", "init", "my-sample", "--type", "provider", "--directory", ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	chat := openclawIn(t, root, "plugins", "chat", "Hello", "--model", "my-sample/chat", "--plugin-config", `{"baseUrl": "`+server.URL+`/v1"}`)
	chat.Env = append(chat.Env, "MY_SAMPLE_API_KEY=sk-0123456789abcdef")
	if output, err := chat.CombinedOutput(); err != nil || !strings.Contains(string(output), "reply   /v1/chat/completions, with Bearer [redacted]\n") {
		t.Errorf("%v\n%s", err, output)
	}
}
