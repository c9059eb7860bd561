//go:build parity

package parity

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/diag"
)

// oldestProject holds the first release that we have data on.
const oldestProject = "oldest"

// realReleases gives the folder of each installed release.
func realReleases() map[string]string {
	return map[string]string{"2026.3.22": lab.Package(oldestProject, "openclaw"), "2026.7.1": lab.Package(surfaceProject, "openclaw"), "2026.9.6": lab.SDK()}
}

type compatPlugin struct {
	Name  string `json:"name"`
	ID    string `json:"id"`
	Dir   string `json:"dir"`
	Entry any    `json:"entry"`
	Slots any    `json:"slots"`
}

// beyondLoading are the codes of faults that may show only once a plugin runs.
var beyondLoading = []string{"api-member-missing", "sdk-name-missing", "sdk-subpath-missing", "never-started"}

// TestCompat has three real releases load our own plugins and the corpus. The tests of internal/validate hold us to the recording.
func TestCompat(t *testing.T) {
	if testing.Short() {
		t.Skip("the sample has one release")
	}
	data, own := filepath.Join(lab.Repository, "testdata", "compat"), t.TempDir()
	archive, err := txtar.ParseFile(filepath.Join(data, "plugins.txtar"))
	check(t, err)
	check(t, txtar.Write(archive, own))
	folders, err := os.ReadDir(own)
	check(t, err)
	var plugins []compatPlugin
	for _, folder := range folders {
		plugins = append(plugins, compatPlugin{folder.Name(), folder.Name(), filepath.Join(own, folder.Name()), map[string]bool{"enabled": true}, nil})
	}
	corpus, err := lab.Corpus()
	check(t, err)
	for _, plugin := range corpus {
		plugins = append(plugins, compatPlugin{plugin.Package, plugin.ID, plugin.Dir, plugin.Config.Entry, plugin.Config.Slots})
	}
	faults := map[string]map[string]string{}
	for version, host := range realReleases() {
		faults[version] = loadOnReal(t, host, plugins)
	}
	got, err := json.MarshalIndent(faults, "", "  ")
	check(t, err)
	if *record {
		check(t, os.WriteFile(filepath.Join(data, "recorded.json"), append(got, '\n'), 0o644))
	}
	want, err := os.ReadFile(filepath.Join(data, "recorded.json"))
	check(t, err)
	compareJSON(t, "faults", decodeJSON(t, string(got)), decodeJSON(t, string(want)))
	for _, plugin := range corpus {
		args := []string{"plugins", "compat", "--json", "--root", plugin.Dir, "--sdk", lab.SDK()}
		if config := plugin.Config.Entry["config"]; config != nil {
			args = append(args, "--plugin-config", string(config))
		}
		compareCompat(t, plugin.Package, run(t, lab.Ours(newHome(t), plugin.Dir, args...)).Stdout, faults)
	}
}

// loadOnReal returns why each plugin does not work, or "".
func loadOnReal(t *testing.T, host string, plugins []compatPlugin) (faults map[string]string) {
	home := newHome(t)
	list, result := filepath.Join(string(home), "plugins.json"), filepath.Join(string(home), "result.json")
	listed, err := json.Marshal(plugins)
	check(t, err)
	check(t, os.WriteFile(list, listed, 0o600))
	command := lab.Script(home, string(home), filepath.Join(lab.Repository, "testdata", "compat", "load.mjs"), host, list, result)
	// The question is what the code needs, whatever range it declares.
	command.Env = append(command.Env, "OPENCLAW_COMPATIBILITY_HOST_VERSION=2026.9.6", "OPENCLAW_VERSION=2026.9.6")
	if outcome := run(t, command); outcome.ExitCode != 0 {
		t.Fatalf("%s: %s", host, outcome.Stderr)
	}
	written, err := os.ReadFile(result)
	check(t, err)
	check(t, json.Unmarshal(written, &faults))
	return faults
}

func compareCompat(t *testing.T, name, output string, faults map[string]map[string]string) {
	var ours struct {
		Releases []struct {
			Version     string
			Works       *bool
			Diagnostics []*diag.Diagnostic
		}
	}
	if check(t, json.Unmarshal([]byte(output), &ours)); len(ours.Releases) == 0 {
		t.Errorf("%s has no verdicts: %s", name, output)
	}
	for _, verdict := range ours.Releases {
		fault, wasRun := faults[verdict.Version][name]
		isLate := slices.ContainsFunc(verdict.Diagnostics, func(d *diag.Diagnostic) bool { return slices.Contains(beyondLoading, d.Code) })
		switch {
		case !wasRun:
		case verdict.Works == nil:
			t.Logf("%s on %s: undecided (%v)", name, verdict.Version, verdict.Diagnostics[0])
		case *verdict.Works == (fault == ""):
		case fault == "" && isLate:
			t.Logf("%s on %s: loads, but %v", name, verdict.Version, verdict.Diagnostics[0])
		default:
			t.Errorf("%s on %s: works is %t (%v), but the real fault is %q", name, verdict.Version, *verdict.Works, verdict.Diagnostics, fault)
		}
	}
}
