//go:build parity

package parity

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/lab/reference"
)

// onEngine is lab.Ours with --engine, and with Node on PATH if that engine needs it.
func onEngine(kind engine.Kind, home reference.Home, args ...string) *exec.Cmd {
	command := lab.Ours(home, string(home), append(args, "--engine", string(kind))...)
	if kind == engine.Node {
		command.Env = append(command.Env, "PATH="+filepath.Dir(lab.Node))
	}
	return command
}

// A modeReport is what inspect adds to the host's report of one mode.
type modeReport struct {
	Plugin      struct{ Status, FailurePhase string }
	Evidence    engine.Evidence
	Diagnostics []diag.Diagnostic
}

func decodeInto[T any](t *testing.T, outcome reference.Outcome) (decoded T) {
	t.Helper()
	if err := json.Unmarshal([]byte(outcome.Stdout), &decoded); err != nil {
		t.Fatalf("%v\n%s%s", err, outcome.Stdout, outcome.Stderr)
	}
	return decoded
}

func TestChannelModesOnBothEnginesWithBothSDKs(t *testing.T) {
	root := filepath.Join(lab.Repository, "testdata", "channel")
	table, err := os.ReadFile(filepath.Join(root, "modes.txt"))
	check(t, err)
	type setup struct {
		kind  engine.Kind
		sdk   string
		grade engine.Grade
	}
	all := []setup{
		{engine.Node, "built-in", engine.Observed}, {engine.Node, "installed", engine.Verified},
		{engine.Embedded, "built-in", engine.Observed}, {engine.Embedded, "installed", engine.Observed},
	}
	for _, s := range sample(all, 3) {
		t.Run(string(s.kind)+" "+s.sdk, func(t *testing.T) {
			t.Parallel()
			args := []string{"plugins", "inspect", root, "--mode", "all", "--json", "--timeout", "2m"}
			if s.sdk == "installed" {
				args = append(args, "--sdk", lab.SDK())
			}
			outcome := run(t, onEngine(s.kind, newHome(t), args...))
			modes := decodeInto[struct{ Modes map[string]modeReport }](t, outcome).Modes
			for row := range strings.Lines(string(table)) {
				mode, _, _ := strings.Cut(row, ":")
				if !slices.Contains(slices.Collect(strings.Lines(outcome.Stderr)), row) {
					t.Errorf("want %sgot\n%s", row, outcome.Stderr)
				}
				if got := modes[mode]; got.Plugin.Status != "loaded" || got.Evidence.Grade != s.grade || got.Evidence.Engine != string(s.kind) || got.Evidence.SDK != s.sdk {
					t.Errorf("%s gave %+v, want it loaded with %+v", mode, got, s)
				}
			}
			if notes := strings.Count(outcome.Stderr, "not confined"); (notes == 1) != (s.kind == engine.Node) {
				t.Errorf("the note on confinement came %d times", notes)
			}
		})
	}
}

func TestEnginesAgreeOnCorpus(t *testing.T) {
	if testing.Short() {
		t.Skip("Node loads the SDK six times for each plugin")
	}
	eachPublished(t, func(t *testing.T, plugin reference.Published) {
		home := newHome(t)
		check(t, plugin.Enable(home))
		inspect := func(kind engine.Kind) reference.Outcome {
			return run(t, onEngine(kind, home, "plugins", "inspect", plugin.ID, "--mode", "all", "--json", "--sdk", lab.SDK(), "--timeout", "5m"))
		}
		type reports struct{ Modes map[string]json.RawMessage }
		embedded, onNode := decodeInto[reports](t, inspect(engine.Embedded)).Modes, decodeInto[reports](t, inspect(engine.Node)).Modes
		if len(embedded) != 6 {
			t.Fatalf("got %d modes", len(embedded))
		}
		for mode, report := range embedded {
			got, gaps := comparableReport(t, report)
			want, _ := comparableReport(t, onNode[mode])
			if len(gaps) > 0 {
				t.Logf("%s is not compared: %s", mode, strings.Join(gaps, "; "))
				continue
			}
			compareJSON(t, mode, got, want)
		}
	})
}

// comparableReport leaves out the evidence and what only confinement notices, and returns what the engine says it lacks.
func comparableReport(t *testing.T, text json.RawMessage) (report any, gaps []string) {
	t.Helper()
	fields := decodeJSON(t, string(text)).(map[string]any)
	diagnostics, _ := fields["diagnostics"].([]any)
	fields["diagnostics"] = slices.DeleteFunc(diagnostics, func(item any) bool {
		diagnostic := item.(map[string]any)
		code, _ := diagnostic["code"].(string)
		if code == "native-addon" || code == "unsupported-builtin" {
			gaps = append(gaps, diagnostic["message"].(string))
		}
		return strings.HasSuffix(code, "-while-loading")
	})
	removeFields(fields, []string{"evidence.engine", "evidence.grade", "plugin.failedAt", "diagnostics.*.column"})
	return fields, gaps
}
