//go:build parity

package parity

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"openclaw/internal/lab/enginetest"
)

const printProbe = `import(require("url").pathToFileURL(process.argv[1])).then((probe) => probe.default)
	.then((results) => process.stdout.write(JSON.stringify(results, null, 1) + "\n", () => process.exit()))`

// The embedded engine is held to these recordings, and they to Node.
func TestProbesAreNodesAnswers(t *testing.T) {
	probes, _ := filepath.Glob("../../engine/*/testdata/probes/*.mjs")
	if len(probes) == 0 {
		t.Fatal("no probes")
	}
	env := []string{"TZ=UTC", "HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}
	for name, value := range enginetest.Servers(t) {
		env = append(env, name+"="+value)
	}
	for _, probe := range probes {
		t.Run(strings.NewReplacer("../../engine/", "", "testdata/probes/", "", ".mjs", "").Replace(probe), func(t *testing.T) {
			node := exec.CommandContext(t.Context(), lab.Node, "-e", printProbe, probe)
			node.Env = env
			printed, err := node.Output()
			if err != nil {
				t.Fatal(err)
			}
			recording := strings.TrimSuffix(probe, ".mjs") + ".json"
			if *record {
				if err := os.WriteFile(recording, printed, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			recorded, _ := os.ReadFile(recording)
			var got, want map[string]any
			if json.Unmarshal(printed, &got) != nil || json.Unmarshal(recorded, &want) != nil || len(got) != len(want) {
				t.Fatalf("Node's rows are not those of %s:\n%s", recording, printed)
			}
			for name, row := range got {
				if !reflect.DeepEqual(row, want[name]) {
					t.Errorf("%s:\n    Node %v\nrecorded %v", name, row, want[name])
				}
			}
		})
	}
}
