//go:build parity

package parity

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/lab/reference"
)

// confirmedErrors has every code that is an error for a published plugin. Any other plugin must be valid.
// Each is in the real CLI's recorded diagnostics, unless a comment says how else it shows on the real OpenClaw.
var confirmedErrors = map[string]string{
	"@happycastle/oh-my-openclaw": "typed-hook-as-custom undeclared-contract",
	// It calls api.runtime.config.loadConfig, which the host's runtime no longer has.
	"@laurentenhoor/devclaw":      "api-member-missing sdk-subpath-missing",
	"@mocrane/wecom":              "sdk-subpath-missing",
	"@ollama/openclaw-web-search": "undeclared-contract",
	// Its webhook is registered only with the removed method, and the recorded report has no HTTP route.
	"@openclaw-china/wecom": "removed-method",
	// Its channel imports subpaths that are not in the exports of the openclaw package.
	"@openclaw/bluebubbles": "sdk-subpath-missing",
	"@openclaw/discord":     "needs-trust",
	// Its context engine has no commitTurn, for which the gateway falls back to its own.
	// The gateway drops a tool with no parameters, even once it is declared. The host throws for the missing kind, which the plugin catches.
	"@openclaw/kitchen-sink":         "context-engine-incomplete invalid-registration malformed-tool needs-trust undeclared-contract undeclared-kind",
	"@projectavatar/openclaw-avatar": "undeclared-contract",
	// The gateway starts without it, although it is enabled.
	"jasper-context-compactor": "never-started removed-hook",
}

func TestValidateCorpus(t *testing.T) {
	if testing.Short() {
		t.Skip("loads every published plugin in every mode")
	}
	eachPublished(t, func(t *testing.T, plugin reference.Published) {
		want := strings.Fields(confirmedErrors[plugin.Package])
		if len(want) == 0 && slices.ContainsFunc(plugin.Diagnostics, func(d reference.Diagnostic) bool { return d.Level == "error" }) {
			t.Error("the host reports an error, and none is expected of us")
		}
		if got := errorCodes(t, plugin, "--sdk", lab.SDK()); !slices.Equal(got, want) {
			t.Errorf("the errors are %v, want %v", got, want)
		}
		for _, code := range errorCodes(t, plugin) {
			if !slices.Contains(want, code) {
				t.Errorf("with the built-in SDK, %s is a false error", code)
			}
		}
		if slices.Equal(want, []string{"needs-trust"}) {
			if got := errorCodes(t, plugin, "--sdk", lab.SDK(), "--bundled"); len(got) > 0 {
				t.Errorf("with --bundled the errors are %v", got)
			}
		}
	})
}

func errorCodes(t *testing.T, plugin reference.Published, flags ...string) (codes []string) {
	t.Helper()
	outcome := run(t, lab.Ours(newHome(t), plugin.Dir, append([]string{"plugins", "validate", "--json"}, flags...)...))
	var result struct{ Diagnostics []diag.Diagnostic }
	check(t, json.Unmarshal([]byte(outcome.Stdout), &result))
	for _, d := range result.Diagnostics {
		if d.Severity == diag.Error {
			codes = append(codes, d.Code)
		}
	}
	if (len(codes) > 0) != (outcome.ExitCode == 1) {
		t.Errorf("exit code %d with the errors %v", outcome.ExitCode, codes)
	}
	return slices.Compact(slices.Sorted(slices.Values(codes)))
}
