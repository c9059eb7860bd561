//go:build parity

package parity

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/lab/gatewaytest"
	"openclaw/internal/lab/reference"
)

func stageServed(t *testing.T) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "served")
	check(t, os.CopyFS(root, os.DirFS(filepath.Join(lab.Repository, "testdata", "gateway", "plugin"))))
	return root
}

func startGateway(t *testing.T, home reference.Home, command *exec.Cmd) *reference.Gateway {
	t.Helper()
	gateway, err := reference.StartGateway(home, command, `{"tool":"served_echo"}`)
	check(t, err)
	t.Cleanup(gateway.Stop)
	return gateway
}

func startOurGateway(t *testing.T, kind engine.Kind, args ...string) *reference.Gateway {
	t.Helper()
	home := newHome(t)
	return startGateway(t, home, onEngine(kind, home, append([]string{"gateway", "--root", stageServed(t)}, args...)...))
}

func converse(t *testing.T, gateway *reference.Gateway) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	client := &gatewaytest.Client{URL: gateway.URL, Token: reference.GatewayToken}
	// The real gateway answers HTTP before it has started services and takes connections.
	check(t, gateway.Await(func() bool {
		socket, _ := client.Connect(ctx, nil, "operator.read")
		defer socket.Close()
		steps, _ := socket.Call(ctx, "served.lifecycle", nil)["payload"].([]any)
		return len(steps) == 2
	}))
	return client.Converse(ctx)
}

func TestGatewayAnswersAsTheRealOne(t *testing.T) {
	if testing.Short() {
		t.Skip("the real gateway is slow to start, and `make test` compares with its recorded answers")
	}
	home := newHome(t)
	check(t, home.EnablePlugin("served", stageServed(t), nil))
	want := converse(t, startGateway(t, home, lab.RealGateway(home)))
	file := filepath.Join(lab.Repository, "testdata", "gateway", "answers.txt")
	if *record {
		check(t, os.WriteFile(file, []byte(want), 0o600))
	}
	recorded, err := os.ReadFile(file)
	check(t, err)
	for name, got := range map[string]string{
		"recorded":      string(recorded),
		"built-in SDK":  converse(t, startOurGateway(t, engine.Embedded)),
		"installed SDK": converse(t, startOurGateway(t, engine.Embedded, "--sdk", lab.SDK())),
		"Node engine":   converse(t, startOurGateway(t, engine.Node, "--sdk", lab.SDK())),
	} {
		if got != want {
			t.Error(udiff.Unified("real", name, want, got))
		}
	}
}

func TestGatewayServesTheRealClient(t *testing.T) {
	if testing.Short() {
		t.Skip("the real client is slow to start")
	}
	address, home := "ws"+strings.TrimPrefix(startOurGateway(t, engine.Embedded).URL, "http"), newHome(t)
	outcome := run(t, lab.Real(home, string(home), "gateway", "call", "served.echo", "--url", address, "--token", reference.GatewayToken, "--params", `{"word":"hello"}`, "--json", "--timeout", "120000"))
	if outcome.ExitCode != 0 || !strings.Contains(outcome.Stdout, `"word": "hello"`) {
		t.Errorf("%+v", outcome)
	}
}

func TestGatewayTabLoadsInChromium(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("NOT CHECKED: there is no chromium on PATH. On Debian, install the package chromium.")
	}
	gateway := startOurGateway(t, engine.Embedded)
	// This program has no network but loopback. Chromium's own sandbox does not start for root, or inside a user namespace.
	browser := exec.CommandContext(t.Context(), chromium, "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir="+string(newHome(t)),
		"--virtual-time-budget=20000", "--dump-dom", gateway.URL+"/#token="+reference.GatewayToken)
	browser.Env = []string{"HOME=" + string(newHome(t)), "PATH=/usr/bin:/bin"}
	page := run(t, browser)
	if !strings.Contains(page.Stdout, "Main &lt;b&gt;") || !strings.Contains(gateway.Log(), "seen: data from the tab") {
		t.Errorf("the tab did not load:\n%s\n%s", page.Stdout, gateway.Log())
	}
}

func TestRunningPluginsBehaveAlikeOnNode(t *testing.T) {
	if testing.Short() {
		t.Skip("not in the sample")
	}
	tests := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-short", "./internal/host/registry", "./internal/host", "./internal/gateway", "./internal/probe", "./internal/engine/confine")
	tests.Dir = lab.Repository
	tests.Env = append(os.Environ(), enginetest.EngineVariable+"="+string(engine.Node), "PATH="+filepath.Dir(lab.Node)+":"+os.Getenv("PATH"))
	succeed(t, tests)
}

func TestCasesHoldOnBothEnginesWithTheRealSDK(t *testing.T) {
	for _, kind := range []engine.Kind{engine.Embedded, engine.Node} {
		tests := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-run", "TestCasesPassAndFail|Mocks", "./internal/probe", "./internal/engine/network")
		tests.Dir = lab.Repository
		tests.Env = append(os.Environ(), enginetest.EngineVariable+"="+string(kind), enginetest.SDKVariable+"="+lab.SDK(), "PATH="+filepath.Dir(lab.Node)+":"+os.Getenv("PATH"))
		succeed(t, tests)
	}
}

func TestImportsResolveAlikeOnNode(t *testing.T) {
	tests := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-run", "TestEachKindOfImport", "./internal/engine")
	tests.Dir = lab.Repository
	tests.Env = append(os.Environ(), enginetest.EngineVariable+"="+string(engine.Node), "PATH="+filepath.Dir(lab.Node)+":"+os.Getenv("PATH"))
	succeed(t, tests)
}
