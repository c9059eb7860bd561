//go:build parity

package parity

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/lab/reference"
	"openclaw/internal/npm/tarball"
)

func unpack(t *testing.T, archive string) map[string]string {
	t.Helper()
	dir, files := t.TempDir(), map[string]string{}
	check(t, tarball.Extract(t.Context(), archive, dir, tarball.Limits{Entries: 100, FileBytes: 1 << 20, AllBytes: 1 << 22}, func(string) bool { return true }))
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(content)
		return err
	}))
	return files
}

func TestFeaturePluginIsBuiltAndPackedAsByTheHost(t *testing.T) {
	if testing.Short() {
		t.Skip("not in the sample")
	}
	pack := func(program cli) (receiptKeys []string, files map[string]string) {
		home := newHome(t)
		root := newScaffold(t, home, "feature")
		page := filepath.Join(root, "src", "control-ui.ts")
		source, err := os.ReadFile(page)
		check(t, err)
		check(t, os.WriteFile(page, append(source, `import "./page.css";`...), 0o600))
		check(t, os.WriteFile(filepath.Join(root, "src", "page.css"), []byte("form { color: #ff0000; }"), 0o600))
		succeed(t, program(home, root, "plugins", "build"))
		var receipt map[string]any
		check(t, json.Unmarshal([]byte(succeed(t, program(home, root, "plugins", "pack", "--json"))), &receipt))
		files = unpack(t, filepath.Join(root, "sample.tgz"))
		// The gateway's code is bundled with other settings, and TestScaffolds runs it.
		files["dist/index.js"] = ""
		return slices.Sorted(maps.Keys(receipt)), files
	}
	wantKeys, want := pack(lab.Real)
	gotKeys, got := pack(lab.Ours)
	// We also list the files, and pack the data files that npm would.
	wantKeys = slices.Sorted(slices.Values(append(wantKeys, "files")))
	for _, name := range []string{"README.md", "src/page.css"} {
		if got[name] == "" {
			t.Errorf("%s is not packed", name)
		}
		delete(got, name)
	}
	// Our build keeps the manifest's layout.
	if sameValues(got[manifestFile], want[manifestFile]) {
		got[manifestFile] = want[manifestFile]
	}
	if !slices.Equal(gotKeys, wantKeys) {
		t.Errorf("got the fields %q, want %q", gotKeys, wantKeys)
	}
	compareFiles(t, got, want)
}

func TestPackedChannelLoadsItsSidecars(t *testing.T) {
	if testing.Short() {
		t.Skip("not in the sample")
	}
	const id = "nostr"
	root := lab.Package(reference.CorpusProject, "@openclaw/"+id)
	home, archive := newHome(t), filepath.Join(t.TempDir(), "packed.tgz")
	succeed(t, lab.Ours(home, root, "plugins", "pack", "--out", archive, "--sdk", lab.SDK()))
	succeed(t, lab.Real(home, string(home), "plugins", "install", archive, "--force", "--accept-capabilities"))
	output := succeed(t, lab.Real(home, string(home), "plugins", "inspect", id, "--runtime", "--json"))
	var report struct {
		Plugin struct {
			Status, Source string
			ChannelIDs     []string
		}
	}
	check(t, json.Unmarshal([]byte(output), &report))
	if got := report.Plugin; got.Status != "loaded" || !strings.HasPrefix(got.Source, string(home)) || !reflect.DeepEqual(got.ChannelIDs, []string{id}) {
		t.Errorf("the real OpenClaw reports:\n%s", output)
	}
}
