//go:build parity

package parity

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/lab/reference"
)

// Fields of an inspection that are not compared. A star stands for every item of an array.
var (
	// These describe the host's own installation and config, which a plugin named by path has nothing of.
	installationFields = []string{
		"workspaceDir", "plugin.workspaceDir", "plugin.trust",
		"plugin.explicitlyEnabled", "plugin.activationSource", "plugin.activationReason",
	}
	addedFields = []string{
		"signals", "registered", "evidence", "diagnostics.*.mode", "diagnostics.*.fix", "diagnostics.*.code", "diagnostics.*.severity",
		"diagnostics.*.file", "diagnostics.*.line", "diagnostics.*.column", "diagnostics.*.phase", "diagnostics.*.stack",
	}
)

// An inspected plugin is a built case and its config as JSON, if it needs any.
type inspected struct{ name, config string }

func TestInspect(t *testing.T) {
	plugins := []inspected{
		{name: "optional-tools"},
		{name: "rich-config", config: `{"site":"north1"}`},
		{name: "factory-tools"},
		{name: "existing-manifest", config: `{"folder":"notes"}`},
		{name: "custom-activation"},
		{name: "commonjs-cjs", config: `{"rows":5}`},
		{name: "feature-plugin"},
	}
	modes := [][]string{{"--runtime", "--json"}, {"--json"}}
	for _, plugin := range sample(plugins, len(plugins)) {
		for _, flags := range sample(modes, len(modes)) {
			t.Run(plugin.name+" "+strings.Join(flags, " "), func(t *testing.T) {
				t.Parallel()
				compareInspections(t, plugin, flags)
			})
		}
	}
}

func compareInspections(t *testing.T, plugin inspected, flags []string) {
	t.Helper()
	c := loadCase(t, plugin.name)
	built := readMetadata(t, filepath.Join(c.Dir, "expected"))
	var manifest struct{ ID string }
	check(t, json.Unmarshal([]byte(built[manifestFile]), &manifest))

	inspect := func(t *testing.T, program cli, home reference.Home, root string, args ...string) any {
		t.Helper()
		built.write(t, root)
		outcome := run(t, program(home, string(home), append(append([]string{"plugins", "inspect"}, args...), flags...)...))
		if outcome.ExitCode != 0 {
			t.Fatalf("exit code %d\n%s%s", outcome.ExitCode, outcome.Stdout, outcome.Stderr)
		}
		report := decodeJSON(t, strings.ReplaceAll(outcome.Stdout, root, "<root>"))
		removeFields(report, installationFields)
		return report
	}

	root := stage(t, c, reference.WithSDK)
	home := newHome(t)
	check(t, home.EnablePlugin(manifest.ID, root, json.RawMessage(plugin.config)))
	host := inspect(t, lab.Real, home, root, manifest.ID)
	for _, setup := range setups {
		t.Run(string(setup), func(t *testing.T) {
			args := []string{stage(t, c, setup)}
			if plugin.config != "" {
				args = append(args, "--plugin-config", plugin.config)
			}
			ours := inspect(t, lab.Ours, newHome(t), args[0], args...)
			removeFields(ours, addedFields)
			compareJSON(t, "report", ours, host)
		})
	}
}
