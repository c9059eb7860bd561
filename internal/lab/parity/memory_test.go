//go:build parity

package parity

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPublishedMemoryPluginRecallsAndCaptures(t *testing.T) {
	const message, memory = "Please remember that I moved to Lisbon last spring and work as a baker.", "The user prefers green tea."
	plugin, err := lab.Published("@mem0/openclaw-mem0")
	check(t, err)
	for engine, note := range map[string]string{"embedded": "needs-node", "node": "engine-chosen"} {
		t.Run(engine, func(t *testing.T) {
			captured := make(chan string, 10)
			mux := http.NewServeMux()
			mux.HandleFunc("GET /v1/ping/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"status": "ok"}`) })
			mux.HandleFunc("POST /v3/memories/search/", func(w http.ResponseWriter, _ *http.Request) {
				fmt.Fprintf(w, `{"results": [{"id": "1", "memory": %q, "score": 0.9}]}`, memory)
			})
			mux.HandleFunc("POST /v3/memories/add/", func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				captured <- string(body)
				fmt.Fprint(w, `{"results": []}`)
			})
			service := httptest.NewServer(mux)
			defer service.Close()

			home := newHome(t)
			config := fmt.Sprintf(`{"mode": "platform", "apiKey": "m0-0123456789", "userId": "ada", "baseUrl": %q, "autoRecall": true, "autoCapture": true}`, service.URL)
			command := lab.Ours(home, string(home), "plugins", "chat", message, "--root", plugin.Dir, "--sdk", lab.SDK(), "--plugin-config", config, "--script", `[{"text": "Noted."}]`, "--json")
			// The default engine takes Node if it is there.
			if command.Env = append(command.Env, "MEM0_TELEMETRY=false"); engine == "node" {
				command.Env = append(command.Env, "PATH="+filepath.Dir(lab.Node))
			}
			var result struct {
				Requests    []json.RawMessage
				Diagnostics []struct{ Code string }
			}
			check(t, json.Unmarshal([]byte(succeed(t, command)), &result))
			if len(result.Diagnostics) == 0 || result.Diagnostics[0].Code != note {
				t.Errorf("the diagnostics are %v, and do not start with %s", result.Diagnostics, note)
			}
			if len(result.Requests) != 1 || !strings.Contains(string(result.Requests[0]), memory) {
				t.Errorf("the model did not get the memory: %s", result.Requests)
			}
			if len(captured) != 1 || !strings.Contains(<-captured, message) {
				t.Error("the service did not get the message once")
			}
		})
	}
}
