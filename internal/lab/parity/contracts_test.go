//go:build parity

package parity

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/lab/reference"
	"openclaw/internal/probe"
)

func TestTheHostLoadsThePluginsThatPassEveryProbe(t *testing.T) {
	if testing.Short() {
		t.Skip("not in the sample")
	}
	for _, id := range []string{"general", "channel"} {
		home, root := newHome(t), filepath.Join(t.TempDir(), id)
		check(t, os.CopyFS(root, os.DirFS(filepath.Join(lab.Repository, "testdata", "contracts", id))))
		check(t, reference.Published{ID: id, Dir: root, Config: reference.HostConfig{
			Entry: map[string]json.RawMessage{"enabled": json.RawMessage("true")}, Slots: map[string]string{"memory": map[string]string{"general": id, "channel": "none"}[id]},
		}}.Enable(home))
		report, err := reference.ParseReport(succeed(t, lab.Real(home, string(home), "plugins", "inspect", id, "--runtime", "--json")))
		if check(t, err); report.Status != "loaded" || len(report.Diagnostics) > 0 {
			t.Errorf("%s: %+v", id, report)
		}
		succeed(t, lab.Ours(home, root, "plugins", "test", "--probe-providers", "--sdk", lab.SDK()))
	}
}

// confirmedFailures are those of the official plugins that load, besides the registrations that the host refuses too.
// The kitchen sink registers its placeholders with an id and nothing else.
var confirmedFailures = []string{"kitchen-sink-gateway-discovery-service", "kitchen-sink-cli-backend", "kitchen-sink-command", "kitchen-sink-node-host-command"}

func TestNoProbeFailsAnOfficialPluginFalsely(t *testing.T) {
	if testing.Short() {
		t.Skip("not in the sample")
	}
	eachPublished(t, func(t *testing.T, plugin reference.Published) {
		if !strings.HasPrefix(plugin.Package, "@openclaw/") {
			t.Skip("not official")
		}
		home, args := newHome(t), []string{"plugins", "test", "--root", plugin.Dir, "--sdk", lab.SDK(), "--probe-providers", "--json"}
		isTrusted := confirmedErrors[plugin.Package] == "needs-trust"
		// The host's inspect calls such a plugin loaded, as it never comes to the imports that full mode needs.
		lacksImports := strings.Contains(confirmedErrors[plugin.Package], "sdk-subpath-missing")
		if isTrusted {
			args = append(args, "--bundled")
		}
		outcomes := decodeInto[probe.Result](t, run(t, lab.Ours(home, string(home), args...))).Probes
		for _, outcome := range outcomes {
			isRefusal := !isTrusted && outcome.Subject == "" && (lacksImports || slices.ContainsFunc(plugin.Diagnostics, func(d reference.Diagnostic) bool { return d.Level == "error" }))
			if outcome.Status == probe.Fail && !isRefusal && !slices.Contains(confirmedFailures, outcome.Subject) {
				t.Errorf("%+v", outcome)
			}
		}
		isChannel := (plugin.Status == "loaded" && !lacksImports || isTrusted) && slices.ContainsFunc(plugin.Static.Capabilities, func(c map[string]any) bool { return c["kind"] == "channel" })
		if isChannel && !slices.ContainsFunc(outcomes, func(o *probe.Outcome) bool { return o.Status == probe.Pass && strings.HasPrefix(o.Name, "channel-") }) {
			t.Error("no channel probe passed")
		}
	})
}
