//go:build parity

package parity

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/diag"
	"openclaw/internal/lab/reference"
)

// unpackable gives an error that stops each plugin of the corpus that the host loads and that has no archive. All are invalid.
var unpackable = map[string]string{
	"@happycastle/oh-my-openclaw":    "undeclared-contract",
	"@ollama/openclaw-web-search":    "undeclared-contract",
	"@openclaw-china/wecom":          "removed-method",
	"@openclaw/bluebubbles":          "sdk-subpath-missing",
	"@openclaw/kitchen-sink":         "invalid-registration",
	"@projectavatar/openclaw-avatar": "undeclared-contract",
	"jasper-context-compactor":       "removed-hook",
}

func TestPackedCorpusLoadsTheSameRegistrations(t *testing.T) {
	if testing.Short() {
		t.Skip("not in the sample")
	}
	corpus, err := lab.Corpus()
	check(t, err)
	home, installed := newHome(t), map[string]reference.Published{}
	var archives []string
	for _, plugin := range corpus {
		archive, problems := packPublished(t, plugin)
		switch reason, isKnown := unpackable[plugin.Package]; {
		case plugin.Status != "loaded" && problems != nil:
			t.Logf("%s: not packed, and the host does not load it either: %s", plugin.Package, problems)
		case isKnown && slices.Contains(problems, reason):
			t.Logf("%s: not packed: %s", plugin.Package, problems)
		case isKnown || problems != nil:
			t.Errorf("%s: pack reports %q, want %q", plugin.Package, problems, reason)
		default:
			archives, installed[plugin.ID] = append(archives, archive), plugin
		}
	}
	if t.Failed() {
		return
	}
	for _, archive := range archives {
		install(t, home, archive)
	}
	enableAll(t, home, installed)
	for id, report := range inspectAll(t, home, slices.Collect(maps.Keys(installed))) {
		compareJSON(t, installed[id].Package, decodeJSON(t, report.Verdict()), decodeJSON(t, installed[id].Verdict()))
	}
	t.Logf("%d of %d plugins were packed, installed and compared", len(installed), len(corpus))
}

func TestUnbundledSourceLoadsFromItsArchive(t *testing.T) {
	if testing.Short() {
		t.Skip("not in the sample")
	}
	source, err := txtar.ParseFile(filepath.Join("testdata", "unbundled.txtar"))
	check(t, err)
	home, root, archive := newHome(t), t.TempDir(), filepath.Join(t.TempDir(), "packed.tgz")
	check(t, txtar.Write(source, root))
	succeed(t, lab.Ours(home, root, "plugins", "pack", "--out", archive))
	install(t, home, archive)
	report := inspectAll(t, home, []string{"unbundled"})["unbundled"]
	if want := []string{"1.2.3", "from-data", "from-dependency", "from-source"}; !slices.Equal(slices.Sorted(slices.Values(report.Services)), want) {
		t.Errorf("got %+v, want the services %q", report, want)
	}
}

// packPublished returns the archive, or the codes of the errors that stopped it.
func packPublished(t *testing.T, plugin reference.Published) (archive string, problems []string) {
	t.Helper()
	home := newHome(t)
	archive = filepath.Join(t.TempDir(), "packed.tgz")
	args := []string{"plugins", "pack", "--out", archive, "--json", "--sdk", lab.SDK()}
	if config := plugin.Config.Entry["config"]; config != nil {
		args = append(args, "--plugin-config", string(config))
	}
	outcome := run(t, lab.Ours(home, plugin.Dir, args...))
	if outcome.ExitCode == 0 {
		return archive, nil
	}
	var printed struct{ Diagnostics []diag.Diagnostic }
	check(t, json.Unmarshal([]byte(outcome.Stdout), &printed))
	for _, problem := range printed.Diagnostics {
		if problem.Severity == diag.Error {
			problems = append(problems, problem.Code)
		}
	}
	if problems == nil {
		problems = []string{outcome.Stderr}
	}
	return "", slices.Compact(slices.Sorted(slices.Values(problems)))
}

func install(t *testing.T, home reference.Home, archive string) {
	t.Helper()
	succeed(t, lab.Real(home, string(home), "plugins", "install", archive, "--force", "--accept-capabilities"))
}

// enableAll gives each plugin the config that it was recorded with, and allows no other.
func enableAll(t *testing.T, home reference.Home, plugins map[string]reference.Published) {
	t.Helper()
	entries, slots := map[string]any{}, map[string]string{}
	for id, plugin := range plugins {
		entries[id] = plugin.Config.Entry
		maps.Copy(slots, plugin.Config.Slots)
	}
	config, err := json.Marshal(map[string]any{"plugins": map[string]any{"entries": entries, "slots": slots, "allow": slices.Sorted(maps.Keys(plugins))}})
	check(t, err)
	check(t, os.WriteFile(filepath.Join(string(home), ".openclaw", "openclaw.json"), config, 0o600))
}

// inspectAll loads the installed plugins in one run, and fails unless each of ids came from the home.
func inspectAll(t *testing.T, home reference.Home, ids []string) map[string]reference.Report {
	t.Helper()
	var printed []json.RawMessage
	check(t, json.Unmarshal([]byte(succeed(t, lab.Real(home, string(home), "plugins", "inspect", "--all", "--runtime", "--json"))), &printed))
	reports := map[string]reference.Report{}
	for _, item := range printed {
		var head struct{ Plugin struct{ ID, Source string } }
		check(t, json.Unmarshal(item, &head))
		if slices.Contains(ids, head.Plugin.ID) && strings.HasPrefix(head.Plugin.Source, string(home)) {
			report, err := reference.ParseReport(string(item))
			check(t, err)
			reports[head.Plugin.ID] = report
		}
	}
	for _, id := range ids {
		if _, isListed := reports[id]; !isListed {
			t.Errorf("the host does not list the installed %s", id)
		}
	}
	return reports
}
