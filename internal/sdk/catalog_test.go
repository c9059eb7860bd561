package sdk

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/lab/surfacetest"
)

func recorded(t *testing.T, name string) []byte {
	data, err := os.ReadFile("../../testdata/surface/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCatalogIsWhatTheCheckerLists(t *testing.T) {
	audit, err := json.Marshal(map[string]any{"entrypoints": Catalog().Entries})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := surfacetest.Compare(audit, recorded(t, "exports-"+Release+".json")); err != nil {
		t.Error(err)
	}
}

func TestCatalogKnowsWhatMoved(t *testing.T) {
	var diff Diff
	if err := json.Unmarshal(recorded(t, "diff-"+PreviousRelease+"-"+Release+".json"), &diff); err != nil {
		t.Fatal(err)
	}
	catalog := Catalog()
	for _, subpath := range diff.RemovedSubpaths {
		if _, exists := RuntimeNames(subpath); exists || Moved(subpath) == nil {
			t.Errorf("%s is not known as removed", subpath)
		}
	}
	for _, subpath := range diff.UntypedSubpaths {
		if catalog.Exported(subpath).Visibility != RuntimeOnly {
			t.Errorf("%s is not runtime-only", subpath)
		}
	}
	for subpath, names := range diff.RemovedExports {
		moved := Moved(subpath)
		for _, name := range names {
			if want := catalog.Homes(name, Public); !slices.Equal(moved[name], want) {
				t.Errorf("%s of %s moved to %v, want %v", name, subpath, moved[name], want)
			}
		}
	}
}

func TestGuidanceNamesRealSubpaths(t *testing.T) {
	catalog := Catalog()
	for line := range strings.Lines(guidanceFile) {
		subpath, _, _ := strings.Cut(line, ":")
		if line[0] != '#' && catalog.Exported(subpath) == nil && Moved(subpath) == nil {
			t.Errorf("neither release has %s", subpath)
		}
		for _, successor := range GuidanceFor(subpath).Successors {
			if name, isSDK := strings.CutPrefix(successor, Specifier("")); isSDK && catalog.Exported(name) == nil {
				t.Errorf("%s gives way to %s, which does not exist", subpath, name)
			}
		}
	}
}
