//go:build parity

package parity

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/lab/reference"
)

// A scaffoldCase is a type of new plugin, and what the real OpenClaw should find in it.
type scaffoldCase struct {
	kind, shape   string
	registrations []string
}

var scaffoldCases = []scaffoldCase{
	{"tool", "non-capability", []string{`"sample_convert"`}},
	{"provider", "plain-capability", []string{`"text-inference"`}},
	{"hook", "hook-only", []string{`"before_tool_call"`, `"message_sending"`}},
	{"service", "non-capability", []string{`"services":["sample"]`, `"sample.memory"`, `"httpRouteCount":1`}},
	{"channel", "plain-capability", []string{`"kind":"channel"`}},
	{"memory", "non-capability", []string{`"sample_remember"`, `"sample_recall"`}},
	{"feature", "non-capability", []string{`"sample_contrast"`}},
}

func succeed(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	outcome := run(t, command)
	if outcome.ExitCode != 0 {
		t.Fatalf("%s: exit code %d\n%s%s", command, outcome.ExitCode, outcome.Stdout, outcome.Stderr)
	}
	return outcome.Stdout
}

// newScaffold makes a plugin whose id is sample. Its development packages are those of the real OpenClaw's install.
func newScaffold(t *testing.T, home reference.Home, kind string) (root string) {
	t.Helper()
	parent := t.TempDir()
	check(t, os.Symlink(filepath.Dir(lab.SDK()), filepath.Join(parent, "node_modules")))
	succeed(t, lab.Ours(home, parent, "plugins", "init", "sample", "--type", kind))
	return filepath.Join(parent, "sample")
}

func npm(t *testing.T, home reference.Home, root string, args ...string) string {
	t.Helper()
	return succeed(t, lab.Script(home, root, append([]string{filepath.Join(filepath.Dir(lab.Node), "npm")}, args...)...))
}

func TestScaffolds(t *testing.T) {
	for _, c := range sample(scaffoldCases, len(scaffoldCases)) {
		t.Run(c.kind, func(t *testing.T) {
			home := newHome(t)
			root := newScaffold(t, home, c.kind)
			succeed(t, lab.Ours(home, root, "plugins", "build"))
			succeed(t, lab.Ours(home, root, "plugins", "validate", "--strict"))
			succeed(t, lab.Ours(home, root, "plugins", "pack"))
			c.wantInstalled(t, home, filepath.Join(root, "sample.tgz"))

			npm(t, home, root, "run", "typecheck")
			if output := npm(t, home, root, "run", "test"); !strings.Contains(output, "✔") {
				t.Errorf("no test ran:\n%s", output)
			}
			npm(t, home, root, "run", "build")
			succeed(t, lab.Ours(home, root, "plugins", "validate", "--publish", "--strict"))
			// All types are published alike, so the one with the most entries stands for them.
			if c.kind == "channel" {
				archive := strings.TrimSpace(npm(t, home, root, "pack", "--ignore-scripts", "--silent"))
				c.wantInstalled(t, newHome(t), filepath.Join(root, archive))
			}
		})
	}
}

func (c scaffoldCase) wantInstalled(t *testing.T, home reference.Home, archive string) {
	t.Helper()
	succeed(t, lab.Real(home, string(home), "plugins", "install", archive, "--force", "--accept-capabilities"))
	report, err := reference.ParseReport(succeed(t, lab.Real(home, string(home), "plugins", "inspect", "sample", "--runtime", "--json")))
	check(t, err)
	found, err := json.Marshal(report)
	check(t, err)
	for _, want := range append([]string{`"status":"loaded"`, `"diagnostics":[]`, fmt.Sprintf(`"shape":%q`, c.shape)}, c.registrations...) {
		if !strings.Contains(string(found), want) {
			t.Errorf("the real OpenClaw's report lacks %s:\n%s", want, found)
		}
	}
}
