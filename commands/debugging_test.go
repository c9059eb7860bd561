package commands

import (
	"os/exec"
	"testing"

	"openclaw/internal/engine/node"
)

// TestDebuggingOnNode is also a parity test, which always has Node 24.
func TestDebuggingOnNode(t *testing.T) {
	program, err := node.Find()
	if err != nil {
		t.Skip(err)
	}
	check, home := exec.CommandContext(t.Context(), program, "../testdata/debugging/check.mjs", "openclaw"), t.TempDir()
	check.Env = append(check.Environ(), "HOME="+home, "USERPROFILE="+home)
	if output, err := check.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
