//go:build parity

package parity

import (
	"os"
	"path/filepath"
	"testing"
)

// TestHookRunner checks the recording against which internal/host tests its hooks.
func TestHookRunner(t *testing.T) {
	t.Parallel()
	dir, err := filepath.Abs("../../../testdata/hooks")
	check(t, err)
	outcome := run(t, lab.Script(newHome(t), dir, "record.mjs", lab.SDK()))
	if outcome.ExitCode != 0 {
		t.Fatal(outcome.Stderr)
	}
	recording := filepath.Join(dir, "recorded.json")
	if *record {
		check(t, os.WriteFile(recording, []byte(outcome.Stdout), 0o600))
	}
	recorded, err := os.ReadFile(recording)
	check(t, err)
	compareText(t, "recording", string(recorded), outcome.Stdout)
}
