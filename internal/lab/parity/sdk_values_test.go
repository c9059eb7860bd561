//go:build parity

package parity

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/lab/reference"
)

// The embedded engine runs the SDK a module and a declaration at a time, and must end up with Node's values.
func TestSDKValues(t *testing.T) {
	if testing.Short() {
		t.Skip("loads much of the SDK twice")
	}
	root := stage(t, reference.Case{Name: "sdk-values", Dir: filepath.Join("testdata", "sdk-values")}, reference.WithSDK)
	values := func(command *exec.Cmd) any {
		outcome := run(t, command)
		_, printed, found := strings.Cut(outcome.Stderr, "values: ")
		if !found || !strings.Contains(printed, `"properties"`) {
			t.Fatalf("%s printed no schemas:\n%s%s", command, outcome.Stdout, outcome.Stderr)
		}
		line, _, _ := strings.Cut(printed, "\n")
		return decodeJSON(t, line)
	}
	home := newHome(t)
	ours := values(lab.Ours(home, root, "plugins", "inspect", root, "--runtime", "--mode", "full", "--timeout", "2m"))
	compareJSON(t, "values", ours, values(lab.Script(home, root, "index.mjs")))
}
