//go:build parity

package parity

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/lab/reference"
	"openclaw/internal/lab/surfacetest"
)

// surfaceProject holds an older OpenClaw and libraries that ship their sources. The sample does without it.
const surfaceProject = "surface"

func surfacePackage(t *testing.T, name string) string {
	t.Helper()
	if testing.Short() {
		t.Skipf("the sample does not install %s", name)
	}
	return lab.Package(surfaceProject, name)
}

func previousSDK(t *testing.T) string {
	t.Helper()
	return surfacePackage(t, "openclaw")
}

func surfaceData(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(lab.SurfaceData(name))
	check(t, err)
	return data
}

func checkerListing(t *testing.T, root string) []byte {
	t.Helper()
	outcome := run(t, lab.Checker(newHome(t), root))
	if outcome.ExitCode != 0 {
		t.Fatalf("the checker failed:\n%s", outcome.Stderr)
	}
	return []byte(outcome.Stdout)
}

func surfaceJSON(t *testing.T, root string, args ...string) []byte {
	t.Helper()
	outcome := run(t, lab.Ours(newHome(t), root, append([]string{"plugin-sdk:surface", "--json"}, args...)...))
	if outcome.ExitCode != 0 {
		t.Fatalf("exit code %d:\n%s", outcome.ExitCode, outcome.Stderr)
	}
	return []byte(outcome.Stdout)
}

func auditAgrees(t *testing.T, root string, listing []byte, percentDecided int) {
	t.Helper()
	agreement, err := surfacetest.Compare(surfaceJSON(t, root), listing)
	check(t, err)
	t.Logf("%d exports agree; callable is undecided for %d", agreement.Exports, agreement.Undecided)
	if agreement.Undecided*100 > agreement.Exports*(100-percentDecided) {
		t.Errorf("fewer than %d%% are decided", percentDecided)
	}
}

func TestSurfaceOfReleases(t *testing.T) {
	t.Run("recorded", func(t *testing.T) { auditAgrees(t, lab.SDK(), surfaceData(t, "exports-2026.9.6.json"), 98) })
	t.Run("previous", func(t *testing.T) { auditAgrees(t, previousSDK(t), checkerListing(t, previousSDK(t)), 98) })
}

func TestSurfaceDiff(t *testing.T) {
	var got, want map[string]any
	check(t, json.Unmarshal(surfaceJSON(t, lab.SDK(), "--diff", previousSDK(t)), &got))
	check(t, json.Unmarshal(surfaceData(t, "diff-2026.7.1-2026.9.6.json"), &want))
	// The recording leaves out the root barrel.
	removed := got["removedSubpaths"].([]any)
	index := slices.Index(removed, any("index"))
	if index < 0 {
		t.Fatal("the root barrel is not among the removed subpaths")
	}
	got["removedSubpaths"] = slices.Delete(removed, index, index+1)
	for key := range want {
		if !reflect.DeepEqual(got[key], want[key]) {
			t.Errorf("%s differs from the recording: %v", key, got[key])
		}
	}
}

func TestSurfaceOfPublishedPlugin(t *testing.T) {
	plugin := lab.Package(reference.CorpusProject, "@openclaw/bluebubbles")
	want := []string{"channel-streaming", "text-runtime", "webhook-path", "zod"}
	var result struct {
		RemovedSubpaths []string
		Diagnostics     []struct{ Code, Message string }
	}
	check(t, json.Unmarshal(surfaceJSON(t, lab.SDK(), "--root", ".", "--plugin", plugin), &result))
	var missing []string
	for _, d := range result.Diagnostics {
		if d.Code == "sdk-subpath-missing" {
			missing = append(missing, regexp.MustCompile(`plugin-sdk/([\w-]+)`).FindStringSubmatch(d.Message)[1])
		}
	}
	if missing = slices.Compact(slices.Sorted(slices.Values(missing))); !slices.Equal(missing, want) {
		t.Errorf("missing subpaths are %v, want %v", missing, want)
	}
	t.Run("diff", func(t *testing.T) {
		check(t, json.Unmarshal(surfaceJSON(t, lab.SDK(), "--root", ".", "--diff", previousSDK(t), "--plugin", plugin), &result))
		if !slices.Equal(result.RemovedSubpaths, want) {
			t.Errorf("removed subpaths are %v, want %v", result.RemovedSubpaths, want)
		}
	})
}

func TestSurfaceFindsPromisesThatTheReleaseBreaks(t *testing.T) {
	var result struct{ Diagnostics []struct{ Code, File string } }
	check(t, json.Unmarshal(surfaceJSON(t, lab.SDK()), &result))
	var files []string
	for _, d := range result.Diagnostics {
		if d.Code == "export-missing-at-runtime" {
			files = append(files, filepath.Base(d.File))
		}
	}
	if want := slices.Repeat([]string{"question-gateway-runtime.d.ts"}, 6); !slices.Equal(files, want) {
		t.Errorf("got %v, want %v", files, want)
	}
}

// With -record this rewrites the listing that the ordinary tests compare with.
func TestSurfaceSyntaxRecording(t *testing.T) {
	root := filepath.Join(t.TempDir(), "tree")
	check(t, txtar.Write(txtar.Parse(surfaceData(t, "syntax.txtar")), root))
	listing := checkerListing(t, root)
	if *record {
		check(t, os.WriteFile(lab.SurfaceData("syntax.json"), listing, 0o644))
	}
	if !slices.Equal(listing, surfaceData(t, "syntax.json")) {
		t.Errorf("syntax.json is out of date; the checker says:\n%s", listing)
	}
}
