//go:build unix

package commands

import (
	"bufio"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"openclaw/internal/lab/gatewaytest"
)

func newPlugin(t *testing.T, kind string) (root string) {
	t.Helper()
	root = t.TempDir()
	if output, err := openclawIn(t, root, "plugins", "init", "sample", "--type", kind, "--directory", ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return root
}

// startGateway runs the command until the test ends, and wants it to stop cleanly and to keep its token out of the log.
func startGateway(t *testing.T, root string) *gatewaytest.Client {
	t.Helper()
	var log strings.Builder
	command := openclawIn(t, root, "gateway", "--port", "0")
	command.Stderr, command.Cancel = &log, func() error { return command.Process.Signal(os.Interrupt) }
	output, err := command.StdoutPipe()
	if err != nil || command.Start() != nil {
		t.Fatal("cannot start the gateway", err)
	}
	client := new(gatewaytest.Client)
	t.Cleanup(func() {
		if _ = command.Wait(); !command.ProcessState.Success() || strings.Contains(log.String(), client.Token) {
			t.Errorf("%s\n%s", command.ProcessState, &log)
		}
	})
	for lines := bufio.NewScanner(output); client.URL == "" && lines.Scan(); {
		if token, found := strings.CutPrefix(lines.Text(), "Token: "); found {
			client.Token = token
		} else if address, found := strings.CutPrefix(lines.Text(), "Listening on "); found {
			client.URL = address
		}
	}
	return client
}

func TestNewPluginsDoTheirJobInTheGateway(t *testing.T) {
	type exchange struct{ method, params, want string }
	for kind, exchanges := range map[string][]exchange{
		"tool":    {{"tools.invoke", `{"name": "sample_convert", "args": {"value": 5, "from": "km", "to": "m"}}`, "5000"}},
		"service": {{"sample.memory", `{}`, `"samples":1`}},
		"memory": {
			{"tools.invoke", `{"name": "sample_remember", "args": {"text": "Oslo is cold"}}`, "saved"},
			{"tools.invoke", `{"name": "sample_recall", "args": {"query": "oslo"}}`, "Oslo is cold"},
		},
		"feature": {{"plugins.sessionAction", `{"pluginId": "sample", "actionId": "contrast", "payload": {"text": "#000000", "background": "#ffffff"}}`, `"ratio":21`}},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			socket, _ := startGateway(t, newPlugin(t, kind)).Connect(t.Context(), nil, "operator.write")
			defer socket.Close()
			for _, e := range exchanges {
				if answer, _ := json.Marshal(socket.Call(t.Context(), e.method, json.RawMessage(e.params))); !strings.Contains(string(answer), e.want) {
					t.Errorf("%s gave %s, want %s", e.params, answer, e.want)
				}
			}
		})
	}
}

func TestTheNewHookPluginDoesItsJob(t *testing.T) {
	output, err := openclawIn(t, newPlugin(t, "hook"), "plugins", "hook", "before_tool_call", "--event", `{"toolName": "exec"}`, "--plugin-config", `{"blockedTools": ["exec"]}`).Output()
	if err != nil || !strings.Contains(string(output), "The operator has blocked exec.") {
		t.Errorf("%v\n%s", err, output)
	}
}
