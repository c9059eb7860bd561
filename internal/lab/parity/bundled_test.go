//go:build parity

package parity

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"openclaw/internal/probe"
)

// incomplete are the bundled plugins whose verdicts are not complete: crabbox needs a worker profile in the host's config.
var incomplete = []string{"crabbox"}

// The plugins that ship inside OpenClaw all work there, so any error about one is ours.
func TestBundledPlugins(t *testing.T) {
	manifests, err := filepath.Glob(filepath.Join(lab.SDK(), "dist", "extensions", "*", "openclaw.plugin.json"))
	check(t, err)
	if len(manifests) != 63 {
		t.Fatalf("found %d bundled plugins, want 63", len(manifests))
	}
	for _, manifest := range sample(manifests, 16) {
		root := filepath.Dir(manifest)
		t.Run(filepath.Base(root), func(t *testing.T) {
			t.Parallel()
			var inspection struct {
				Plugin struct{ Status, Error string }
			}
			runBundled(t, &inspection, "inspect", root, "--runtime")
			if inspection.Plugin.Status != "loaded" {
				t.Errorf("the plugin is %s: %s", inspection.Plugin.Status, inspection.Plugin.Error)
			}
			var verdict struct {
				Complete    bool
				Errors      []string
				Diagnostics []struct{ Code, Message string }
			}
			runBundled(t, &verdict, "validate", "--root", root)
			if len(verdict.Errors) > 0 {
				t.Errorf("false errors: %q", verdict.Errors)
			}
			if !verdict.Complete && !slices.Contains(incomplete, filepath.Base(root)) {
				t.Errorf("the verdict is not complete: %+v", verdict.Diagnostics)
			}
			var tested probe.Result
			runBundled(t, &tested, "test", "--root", root)
			for _, outcome := range tested.Probes {
				if outcome.Status == probe.Fail {
					t.Errorf("a false failure: %+v", outcome)
				}
			}
			if len(tested.Probes) == 0 {
				t.Error("nothing was probed")
			}
		})
	}
}

func runBundled(t *testing.T, result any, args ...string) {
	t.Helper()
	home := newHome(t)
	outcome := run(t, lab.Ours(home, string(home), slices.Concat([]string{"plugins"}, args, []string{"--bundled", "--sdk", lab.SDK(), "--timeout", "2m", "--json"})...))
	if err := json.Unmarshal([]byte(outcome.Stdout), result); err != nil {
		t.Fatalf("%v\n%s%s", err, outcome.Stdout, outcome.Stderr)
	}
}
