//go:build parity

package parity

import (
	"os/exec"
	"testing"

	"openclaw/internal/engine"
)

func TestDebuggingOnNode(t *testing.T) {
	ours := onEngine(engine.Node, newHome(t))
	check := exec.CommandContext(t.Context(), lab.Node, "../../../testdata/debugging/check.mjs", ours.Path)
	check.Env = ours.Env
	if output, err := check.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
