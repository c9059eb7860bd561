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

	"openclaw/internal/lab/packcase"
	"openclaw/internal/npm/packlist"
)

func TestPackedFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("the recordings stand in for npm")
	}
	packcase.Each(t, filepath.Join(lab.Repository, "testdata", "npmpack"), func(t *testing.T, c packcase.Case) {
		t.Helper()
		npm := exec.CommandContext(t.Context(), "npm", "pack", "--dry-run", "--json", "--ignore-scripts", "--offline", "--cache", t.TempDir())
		npm.Dir = c.Root
		outcome := run(t, npm)
		var archives []struct{ Files []struct{ Path string } }
		if err := json.Unmarshal([]byte(outcome.Stdout), &archives); err != nil || len(archives) != 1 {
			t.Fatalf("npm pack: %v\n%s%s", err, outcome.Stdout, outcome.Stderr)
		}
		var want []string
		for _, file := range archives[0].Files {
			want = append(want, file.Path)
		}
		if slices.Sort(want); *record {
			check(t, os.WriteFile(c.Recording, []byte(strings.Join(want, "\n")+"\n"), 0o600))
		}
		if got, err := packlist.List(c.Root); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v, %v\nwant %v", got, err, want)
		}
	})
}
