package release

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/lab/surfacetest"
	"openclaw/internal/sdk"
)

func recorded(t *testing.T, name string) []byte {
	data, err := os.ReadFile("../../testdata/surface/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCatalogIsWhatTheCheckerLists(t *testing.T) {
	audit, err := json.Marshal(map[string]any{"entrypoints": Latest().SDK().Entries})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := surfacetest.Compare(audit, recorded(t, "exports-"+Latest().Version()+".json")); err != nil {
		t.Error(err)
	}
}

func TestCatalogsDifferAsTheInstalledPackagesDo(t *testing.T) {
	var want sdk.Diff
	if err := json.Unmarshal(recorded(t, "diff-2026.7.1-2026.9.6.json"), &want); err != nil {
		t.Fatal(err)
	}
	got := sdk.Compare(named(t, "2026.7.1").SDK(), named(t, "2026.9.6").SDK(), func(string, string) bool { return true })
	// The recording leaves out the root barrel.
	got.RemovedSubpaths = slices.DeleteFunc(got.RemovedSubpaths, func(subpath string) bool { return subpath == sdk.Index })
	if !slices.Equal(got.RemovedSubpaths, want.RemovedSubpaths) || !slices.Equal(got.UntypedSubpaths, want.UntypedSubpaths) {
		t.Errorf("removed %v and untyped %v", got.RemovedSubpaths, got.UntypedSubpaths)
	}
	for subpath, names := range want.RemovedExports {
		if !slices.Equal(got.RemovedExports[subpath], names) {
			t.Errorf("%s lost %v, want %v", subpath, got.RemovedExports[subpath], names)
		}
	}
}

func TestGuidanceNamesRealSubpaths(t *testing.T) {
	guidance, err := os.ReadFile("../sdk/guidance.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(guidance)) {
		subpath, _, _ := strings.Cut(line, ":")
		if line[0] != '#' && subpath != "*" && len(Subpaths.With(subpath)) == 0 {
			t.Errorf("no release has %s", subpath)
		}
		for _, successor := range sdk.GuidanceFor(subpath).Successors {
			if name, isSDK := strings.CutPrefix(successor, sdk.Specifier("")); isSDK && !Latest().Has(Subpaths, name) {
				t.Errorf("%s gives way to %s, which does not exist", subpath, name)
			}
		}
	}
}
