//go:build parity

package parity

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/reference"
)

// TestMendedPluginsSatisfyTheHost asks the real OpenClaw before and after each of our two ways to mend a manifest.
func TestMendedPluginsSatisfyTheHost(t *testing.T) {
	type fault struct {
		id, config string
		satisfies  func(t *testing.T, home reference.Home, id string) bool
	}
	faults := []fault{{"config-schema-drift", `{"retries": 3}`, acceptsConfig}, {"tools-not-in-contracts", "", loadsWithItsTool}, {"hook-without-activation", "", starts}}
	for _, f := range sample(faults, len(faults)) {
		for _, args := range sample([][]string{{"plugins", "validate", "--fix"}, {"plugins", "build"}}, 2) {
			t.Run(f.id+" "+args[1], func(t *testing.T) {
				t.Parallel()
				home := newHome(t)
				root := filepath.Join(string(home), f.id)
				check(t, os.CopyFS(root, os.DirFS(filepath.Join(lab.Repository, "testdata", "faults", f.id))))
				closeToOthers(t, root)
				check(t, home.EnablePlugin(f.id, root, json.RawMessage(f.config)))
				if f.satisfies(t, home, f.id) {
					t.Fatal("the host has no complaint to begin with")
				}
				mend := func() files {
					if outcome := run(t, lab.Ours(home, root, args...)); outcome.ExitCode != 0 {
						t.Fatalf("exit code %d\n%s", outcome.ExitCode, outcome.Stderr)
					}
					return readMetadata(t, root)
				}
				once := mend()
				compareFiles(t, mend(), once)
				if !f.satisfies(t, home, f.id) {
					t.Errorf("the host is not satisfied with\n%s", once[manifestFile])
				}
			})
		}
	}
}

func acceptsConfig(t *testing.T, home reference.Home, _ string) bool {
	return run(t, lab.Real(home, string(home), "config", "validate")).ExitCode == 0
}

func loadsWithItsTool(t *testing.T, home reference.Home, id string) bool {
	report := printedJSON(t, lab.Real, home, "plugins", "inspect", id, "--runtime", "--json")
	isError := func(d *jsonedit.Value) bool { return d.Get("level").Text() == "error" }
	return strings.Contains(report.Get("tools").String(), "coin_flip") && !slices.ContainsFunc(report.Get("diagnostics").Items(), isError)
}

func starts(t *testing.T, home reference.Home, id string) bool {
	script := filepath.Join(lab.Repository, "internal", "lab", "parity", "testdata", "plan.mjs")
	return slices.Contains(printedJSON(t, lab.Script, home, script, lab.SDK(), "[]").Get("startupIds").Strings(), id)
}
