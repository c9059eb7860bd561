package validate

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/project"
	"openclaw/internal/release"
)

// Both compat and validate with a target must say what the real releases did.
func TestVerdictsAreThoseOfRealReleases(t *testing.T) {
	var faults map[string]map[string]string
	recorded, err := os.ReadFile("../../testdata/compat/recorded.json")
	must(t, err)
	must(t, json.Unmarshal(recorded, &faults))
	archive, err := txtar.ParseFile("../../testdata/compat/plugins.txtar")
	must(t, err)
	dir := t.TempDir()
	must(t, txtar.Write(archive, dir))
	for _, file := range archive.Files {
		name := filepath.Dir(file.Name)
		if filepath.Base(file.Name) != "index.js" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, err := Compat(t.Context(), project.Options{Root: filepath.Join(dir, name)})
			must(t, err)
			for version, byPlugin := range faults {
				fault, wasRun := byPlugin[name]
				if !wasRun {
					t.Fatalf("%s has no recording", version)
				}
				r, _ := release.Named(version)
				// An error that is no matter of releases leaves the other releases undecided.
				if verdict := got.On(r); verdict.Passes() != (fault == "") || verdict.Works == nil && name != "nameless-hook" {
					t.Errorf("compat on %s: %v, but the real fault is %q", version, verdict.Diagnostics, fault)
				}
				result, err := Run(t.Context(), project.Options{Root: filepath.Join(dir, name), Target: version}, false)
				must(t, err)
				if result.Valid != (fault == "") {
					t.Errorf("validate for %s: %v, but the real fault is %q", version, result.Findings, fault)
				}
			}
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
