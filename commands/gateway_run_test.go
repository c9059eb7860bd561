package commands

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/gatewaytest"
)

// stageGateway runs a gateway command under a config that has the loop channel, with an account, and a model.
func stageGateway(t *testing.T, args ...string) *gatewaytest.Stage {
	t.Helper()
	command := openclawIn(t, "", append([]string{"gateway"}, args...)...)
	stage, err := gatewaytest.NewStage(strings.TrimPrefix(command.Env[0], "HOME="))
	if err != nil {
		t.Fatal(err)
	}
	if address, _ := url.Parse(stage.URL); args[0] != "run" {
		command.Args = append(command.Args, "--port", address.Port(), "--token", stage.Token)
	}
	// The context of a test ends before its clean-ups run.
	command.Cancel = func() error { return nil }
	t.Cleanup(stage.Close)
	config := jsonedit.From(map[string]any{"channels": map[string]any{"loop-channel": map[string]any{"sendUrl": stage.Mock}}})
	if err := stage.Start(command, [][2]string{{"loop-channel", filepath.Join(turnsDir(t), "plugins", "loop-channel")}}, config); err != nil {
		t.Fatal(err)
	}
	awaitLog(t, stage, "Listening on")
	return stage
}

func awaitLog(t *testing.T, stage *gatewaytest.Stage, text string) {
	t.Helper()
	if err := stage.Await(func() bool { return strings.Contains(stage.Log(), text) }); err != nil {
		t.Fatal(err)
	}
}

func wantStatus(t *testing.T, stage *gatewaytest.Stage, method, path, body string, want int) {
	t.Helper()
	if got := stage.Request(t.Context(), method, path, "application/json", body); got != want {
		t.Fatalf("%s %s answered %d, want %d:\n%s", path, body, got, want, stage.Log())
	}
}

func TestOnlyGatewayRunStartsTheConfigsAccounts(t *testing.T) {
	t.Parallel()
	stage := stageGateway(t, "--all")
	wantStatus(t, stage, http.MethodPost, "/loop/in", `{"end": "return"}`, http.StatusNotFound)
}

func TestGatewayRunOutlastsABadEditAndACrash(t *testing.T) {
	t.Parallel()
	stage := stageGateway(t, "run")
	if err := stage.EditConfig(jsonedit.From(map[string]any{"channels": map[string]any{"loop-channel": map[string]any{"label": 7}}})); err != nil {
		t.Fatal(err)
	}
	awaitLog(t, stage, "the edit was not applied")
	awaitLog(t, stage, "the config of the channel loop-channel is invalid: label")
	wantStatus(t, stage, http.MethodGet, "/readyz", "", http.StatusOK)
	wantStatus(t, stage, http.MethodPost, "/loop/in", `{"end": "throw"}`, http.StatusOK)
	awaitLog(t, stage, "has ended: Error: scripted crash; restart 1 of 10 is in 5s")
	socket, _ := stage.Connect(t.Context(), nil, "operator.read")
	defer socket.Close()
	if answer := socket.Call(t.Context(), "channels.stop", map[string]any{"channel": "loop-channel"}); answer["ok"] != false {
		t.Errorf("a reader stopped an account: %v", answer)
	}
}

func TestTheNewChannelReceivesAndReplies(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	stage := stageGateway(t, "--root", newPlugin(t, "channel"), "--sdk", filepath.Join(turnsDir(t), "node_modules", "openclaw"),
		"--state-dir", state, "--channel-config", `{"allowFrom": ["ann"]}`)
	wantStatus(t, stage, http.MethodPost, "/sample/inbox", `{"from": "bob", "text": "Let me in"}`, http.StatusForbidden)
	wantStatus(t, stage, http.MethodPost, "/sample/inbox", `{"from": "ann", "text": "Hello there"}`, http.StatusOK)
	if outbox, err := os.ReadFile(filepath.Join(state, "sample", "outbox.jsonl")); !strings.HasSuffix(string(outbox), `"to":"ann","text":"Hello there"}`+"\n") {
		t.Errorf("the outbox has %s (%v):\n%s", outbox, err, stage.Log())
	}
}
