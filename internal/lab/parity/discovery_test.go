//go:build parity

package parity

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/reference"
	"openclaw/internal/project/discover"
)

var (
	// The host gives these to some diagnostics, and we to all.
	diagnosticExtras = []string{"code", "severity", "file", "line", "column", "fix", "fixHint", "configDisposition"}
	// These follow from the host's install records.
	recordedFields = []string{"trust.installSpec"}
)

// probingPlugin enables itself by running code, which discovery never does.
const probingPlugin = "browser"

func TestDiscovery(t *testing.T) {
	for _, config := range sample([]string{"restricted", "open", "demanding", "agents", "off"}, 5) {
		for name, compare := range map[string]func(*testing.T, reference.Home){"list": compareLists, "records and plans": compareLoading} {
			t.Run(config+"/"+name, func(t *testing.T) {
				t.Parallel()
				home := newHome(t)
				archive, err := txtar.ParseFile(filepath.Join(lab.Repository, "internal", "lab", "parity", "testdata", "discovery-home.txtar"))
				check(t, err)
				check(t, txtar.Write(archive, string(home)))
				closeToOthers(t, string(home))
				check(t, os.Rename(filepath.Join(string(home), "configs", config+".json5"), filepath.Join(string(home), ".openclaw", "openclaw.json")))
				compare(t, home)
			})
		}
	}
}

// closeToOthers keeps a loose umask from making the host refuse the fixture.
func closeToOthers(t *testing.T, root string) {
	t.Helper()
	check(t, filepath.WalkDir(root, func(path string, _ os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Chmod(path, 0o700)
	}))
}

func printedJSON(t *testing.T, program cli, home reference.Home, args ...string) *jsonedit.Value {
	t.Helper()
	outcome := run(t, program(home, string(home), args...))
	document, err := jsonedit.Parse("stdout", outcome.Stdout, jsonedit.JSON)
	if err != nil || outcome.ExitCode != 0 {
		t.Fatalf("exit code %d\n%s%s", outcome.ExitCode, outcome.Stdout, outcome.Stderr)
	}
	return document.Root
}

func plain(t *testing.T, value any, without ...string) any {
	t.Helper()
	data, err := json.Marshal(value)
	check(t, err)
	decoded := decodeJSON(t, string(data))
	removeFields(decoded, without)
	return decoded
}

// compareOrdered also compares the order of the keys.
func compareOrdered(t *testing.T, path string, got, want *jsonedit.Value) {
	t.Helper()
	compareJSON(t, path, plain(t, got, recordedFields...), plain(t, want, recordedFields...))
	var orders [2][]string
	for i, object := range []*jsonedit.Value{got, want} {
		for key := range object.Members() {
			if got.Get(key) != nil && want.Get(key) != nil {
				orders[i] = append(orders[i], key)
			}
		}
	}
	compareJSON(t, path+" keys", orders[0], orders[1])
}

func fieldOfEach(list *jsonedit.Value, path ...string) (values []string) {
	for _, item := range list.Items() {
		values = append(values, item.Get(path...).Text())
	}
	return values
}

func compareLists(t *testing.T, home reference.Home) {
	ours := printedJSON(t, lab.Ours, home, "plugins", "list", "--json", "--sdk", lab.SDK())
	host := printedJSON(t, lab.Real, home, "plugins", "list", "--json")
	for _, key := range []string{"workspaceDir", "workspaceScope"} {
		compareJSON(t, key, ours.Get(key).Text(), host.Get(key).Text())
	}
	ids := fieldOfEach(host.Get("plugins"), "id")
	if got := fieldOfEach(ours.Get("plugins"), "id"); !slices.Equal(got, ids) {
		t.Fatalf("plugins are\n%v, want\n%v", got, ids)
	}
	for i, id := range ids {
		compareOrdered(t, id, ours.Get("plugins").Items()[i], host.Get("plugins").Items()[i])
	}
	compareDiagnostics(t, ours.Get("diagnostics").Items(), host.Get("diagnostics").Items())
}

func needsInstallRecord(diagnostic *jsonedit.Value) bool {
	return strings.Contains(diagnostic.Get("message").Text(), "requires capability consent")
}

func compareDiagnostics(t *testing.T, ours, host []*jsonedit.Value) {
	t.Helper()
	lines := func(diagnostics []*jsonedit.Value) (lines []string) {
		for _, d := range diagnostics {
			if needsInstallRecord(d) {
				continue
			}
			// This one message is in our own words.
			if strings.HasSuffix(d.Get("code").Text(), "workspace-scope-omitted") {
				d.Set("message", nil)
			}
			lines = append(lines, showJSON(plain(t, d, diagnosticExtras...)))
		}
		return lines
	}
	if got, want := lines(ours), lines(host); !slices.Equal(got, want) {
		t.Errorf("diagnostics are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// compareLoading lets the real CLI go first, since the planner relies on the state that it migrates.
func compareLoading(t *testing.T, home reference.Home) {
	compareRecords(t, home)
	comparePlans(t, home)
}

func compareRecords(t *testing.T, home reference.Home) {
	getenv := func(name string) string { return map[string]string{"HOME": string(home)}[name] }
	whole, err := discover.Load(getenv, discover.LoadOptions{SDK: lab.SDK()})
	check(t, err)
	reports := printedJSON(t, lab.Real, home, "plugins", "inspect", "--all", "--json")
	if reports.Len() != len(whole.Plugins()) {
		t.Errorf("%d plugins, want %d", len(whole.Plugins()), reports.Len())
	}
	for _, report := range reports.Items() {
		id := report.Get("plugin", "id").Text()
		if id == probingPlugin {
			continue
		}
		expected := slices.DeleteFunc(report.Get("diagnostics").Items(), needsInstallRecord)
		narrow, err := discover.Load(getenv, discover.LoadOptions{SDK: lab.SDK(), Only: id})
		check(t, err)
		for label, snapshot := range map[string]*discover.Snapshot{id: whole, id + " alone": narrow} {
			record, diagnostics := snapshot.Find(id).Inspect()
			compareOrdered(t, label, record, report.Get("plugin"))
			var messages []string
			for _, d := range diagnostics {
				messages = append(messages, d.Message)
			}
			compareJSON(t, label+" diagnostics", messages, fieldOfEach(jsonedit.NewArray(expected...), "message"))
		}
		if p := whole.Find(id); p.Origin == discover.Bundled && filepath.Base(p.Root) != id {
			t.Errorf("bundled plugin %s is in %s, but looking up one plugin expects a folder named after its id", id, p.Root)
		}
	}
}

func comparePlans(t *testing.T, home reference.Home) {
	var ours []*jsonedit.Value
	triggers := [][2]string{
		{"command", "ACME"}, {"command", "go"}, {"command", "browser"}, {"provider", "acme"}, {"provider", "acme-setup"}, {"provider", "google"},
		{"channel", "chat"}, {"channel", "telegram"}, {"route", "inbox"}, {"harness", "loop"},
		{"capability", "provider"}, {"capability", "channel"}, {"capability", "tool"}, {"capability", "hook"},
	}
	var asked []*jsonedit.Value
	for _, trigger := range triggers {
		plan := printedJSON(t, lab.Ours, home, "plugins", "plan", "--json", "--sdk", lab.SDK(), "--"+trigger[0], trigger[1])
		ours, asked = append(ours, plan.Set("diagnostics", nil)), append(asked, plan.Get("trigger"))
	}
	startup := printedJSON(t, lab.Ours, home, "plugins", "plan", "--json", "--sdk", lab.SDK())
	script := filepath.Join(lab.Repository, "internal", "lab", "parity", "testdata", "plan.mjs")
	// The CLI reads this file for itself.
	host := printedJSON(t, lab.Script, home, "--env-file="+filepath.Join(string(home), ".openclaw", ".env"), script, lab.SDK(), jsonedit.NewArray(asked...).String())
	for i, plan := range ours {
		compareOrdered(t, asked[i].String(), plan, host.Get("plans").Items()[i])
	}
	compareJSON(t, "started", startup.Get("pluginIds").Strings(), host.Get("startupIds").Strings())
	automatic := jsonedit.NewObject()
	for _, entry := range startup.Get("autoEnabled").Items() {
		automatic.Set(entry.Get("pluginId").Text(), entry.Get("reasons"))
	}
	compareJSON(t, "autoEnabled", plain(t, automatic), plain(t, host.Get("autoEnabled"), probingPlugin))
}
