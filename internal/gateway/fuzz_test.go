package gateway

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"openclaw/internal/lab/fuzztest"
)

func FuzzFrames(f *testing.F) {
	fuzztest.Seed(f, 1,
		`{"type": "req", "id": "1", "method": "connect", "params": {"minProtocol": 4, "maxProtocol": 4, "client": {"id": "c"}, "auth": {"token": "`+testToken+`"}}}`,
		`{"type": "req", "id": "2", "method": "tools.invoke", "params": {"name": "a", "args": [null, true]}, "traceparent": "t"}`)
	server := &Server{options: Options{Token: testToken}}
	f.Fuzz(func(t *testing.T, text string) {
		r, refused := parseRequest([]byte(text))
		var frame map[string]any
		if err := json.Unmarshal([]byte(text), &frame); err != nil && json.Valid([]byte(text)) || !utf8.ValidString(text) {
			return
		}
		_, hasID := frame["id"].(string)
		_, hasMethod := frame["method"].(string)
		if refused != nil {
			if frame["type"] == "req" && hasID && hasMethod && len(frame) == 3 {
				t.Errorf("refused: %s", refused.Message)
			}
			return
		}
		if frame["type"] != "req" || !hasID || !hasMethod {
			t.Fatal("accepted")
		}
		params, _ := frame["params"].(object)
		auth, _ := params["auth"].(object)
		if refused, _ := server.judgeConnect(r); refused == nil && (auth["token"] != testToken || frame["method"] != connectMethod) {
			t.Error("let in without the token")
		}
	})
}
