//go:build parity

package parity

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/diag"
	"openclaw/internal/inspect"
	"openclaw/internal/jsonedit"
)

// registryFields are what `make test` compares with the recording. Null stands for an absent one.
var registryFields = []string{
	"plugin.status", "plugin.error", "plugin.failurePhase", "plugin.imported", "plugin.name", "plugin.kind", "shape", "capabilities",
	"typedHooks", "customHooks", "tools", "commands", "cliCommands", "services", "gatewayMethods", "httpRouteCount", "compatibility",
}

// liveFields change from run to run, or are the counters of a running gateway.
var liveFields = []string{
	"plugin.failedAt", "decisions.*.configured", "decisions.*.credentialReady", "decisions.*.callable", "decisions.*.runtimeGeneration",
	"decisions.*.activeRequests", "decisions.*.successCount", "decisions.*.totalLatencyMs", "decisions.*.usage", "decisions.*.reasons",
}

func TestRegistry(t *testing.T) {
	if testing.Short() {
		t.Skip("`make test` compares with the recording")
	}
	t.Parallel()
	dir, home := filepath.Join(lab.Repository, "testdata", "registry"), newHome(t)
	archive, err := txtar.ParseFile(filepath.Join(dir, "home.txtar"))
	check(t, err)
	check(t, txtar.Write(archive, string(home)))
	closeToOthers(t, string(home))
	args := []string{"plugins", "inspect", "--all", "--runtime", "--json"}
	host := ownReports(printedJSON(t, lab.Real, home, args...))

	recording := filepath.Join(dir, "recorded.json")
	if *record {
		check(t, os.WriteFile(recording, []byte(recordingOf(host, string(home))), 0o600))
	}
	recorded, err := os.ReadFile(recording)
	check(t, err)
	compareJSON(t, "recording", decodeJSON(t, string(recorded)), decodeJSON(t, recordingOf(host, string(home))))

	for name, sdk := range map[string][]string{"installed SDK": {"--sdk", lab.SDK()}, "built-in SDK": nil} {
		ours := ownReports(printedJSON(t, lab.Ours, home, append(args, sdk...)...))
		if len(ours) != len(host) {
			t.Fatalf("%s: %d plugins, want %d", name, len(ours), len(host))
		}
		for i, report := range ours {
			report.Set("diagnostics", jsonedit.NewArray(slices.DeleteFunc(report.Get("diagnostics").Items(), func(d *jsonedit.Value) bool {
				return inspect.IsAdvice(d.Get("code").Text(), diag.Severity(d.Get("severity").Text()))
			})...))
			without := slices.Concat(liveFields, addedFields)
			compareJSON(t, name+": "+report.Get("plugin", "id").Text(), plain(t, report, without...), plain(t, host[i], without...))
		}
	}
}

func ownReports(reports *jsonedit.Value) []*jsonedit.Value {
	return slices.DeleteFunc(slices.Clone(reports.Items()), func(report *jsonedit.Value) bool { return report.Get("plugin", "origin").Text() == "bundled" })
}

// recordingOf has a line for each plugin's fields, and one for each of its diagnostics.
func recordingOf(reports []*jsonedit.Value, home string) string {
	var plugins []string
	for _, report := range reports {
		var fields, diagnostics []string
		for _, field := range registryFields {
			fields = append(fields, showJSON(field)+":"+showJSON(report.Get(strings.Split(field, ".")...)))
		}
		for _, d := range report.Get("diagnostics").Items() {
			diagnostics = append(diagnostics, "\n  "+jsonedit.NewString(d.Get("level").Text()+": "+strings.ReplaceAll(d.Get("message").Text(), home, "~")).String())
		}
		plugins = append(plugins, report.Get("plugin", "id").String()+": {"+strings.Join(fields, ",")+`,"diagnostics":[`+strings.Join(diagnostics, ",")+"]}")
	}
	return "{\n" + strings.Join(plugins, ",\n") + "\n}\n"
}
