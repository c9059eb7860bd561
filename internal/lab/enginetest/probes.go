package enginetest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
)

// Probes runs each NAME.mjs in dir, whose default export is a table of results, and compares
// it row by row with NAME.json, which is what Node gave with TZ=UTC and no locale set.
func Probes(t *testing.T, dir string) {
	t.Helper()
	ProbesWith(t, dir, engine.Options{}, "*")
}

// ProbesWith runs the probes whose names match a pattern, in sessions of the caller's choice.
func ProbesWith(t *testing.T, dir string, options engine.Options, pattern string) {
	t.Helper()
	absolute, err := filepath.Abs(dir)
	if err != nil {
		t.Fatal(err)
	}
	root := pluginpath.Real(absolute)
	probes, _ := filepath.Glob(filepath.Join(root, pattern+".mjs"))
	options.Root = root
	if len(probes) == 0 {
		t.Fatalf("no probes in %s", dir)
	}
	for _, probe := range probes {
		t.Run(strings.TrimSuffix(filepath.Base(probe), ".mjs"), func(t *testing.T) {
			recorded, err := os.ReadFile(strings.TrimSuffix(probe, ".mjs") + ".json")
			if err != nil {
				t.Fatal(err)
			}
			var want jsonedit.Value
			if err := want.UnmarshalJSON(recorded); err != nil {
				t.Fatal(err)
			}
			got := Run(t, options, filepath.Base(probe))
			if got.Failure != nil {
				t.Fatal(got.Failure)
			}
			if got.Value.Len() != want.Len() {
				t.Errorf("got %d rows, Node gave %d", got.Value.Len(), want.Len())
			}
			for name, row := range want.Members() {
				compareRow(t, name, got.Value.Get(name), row)
			}
		})
	}
}

// compareRow narrows a difference down to the items of a list, where it can.
func compareRow(t *testing.T, name string, got, want *jsonedit.Value) {
	t.Helper()
	if got.String() == want.String() {
		return
	}
	if len(want.Items()) == 0 || len(got.Items()) != len(want.Items()) {
		t.Errorf("%s:\n got %s\nNode %s", name, got, want)
		return
	}
	for i, item := range want.Items() {
		compareRow(t, fmt.Sprintf("%s[%d]", name, i), got.Items()[i], item)
	}
}
