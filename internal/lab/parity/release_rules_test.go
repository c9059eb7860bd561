//go:build parity

package parity

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/lab/reference"
)

const rulePlugins = `
-- .openclaw/extensions/future/package.json --
{"name": "future", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.js"], "compat": {"pluginApi": ">=2099.1.1"}}}
-- .openclaw/extensions/future/openclaw.plugin.json --
{"id": "future", "configSchema": {"type": "object"}}
-- .openclaw/extensions/future/index.js --
export default () => {};
-- package/package.json --
{"name": "uncompiled", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.ts"]}}
-- package/openclaw.plugin.json --
{"id": "uncompiled", "configSchema": {"type": "object"}}
-- package/index.ts --
export default (): void => {};
`

// TestRulesBeforeLoading covers the rules that TestCompat cannot see: a range at discovery, and an entry at install.
func TestRulesBeforeLoading(t *testing.T) {
	if testing.Short() {
		t.Skip("the sample has one release")
	}
	for version, host := range realReleases() {
		t.Run(version, func(t *testing.T) {
			home := newHome(t)
			dir := string(home)
			check(t, txtar.Write(txtar.Parse([]byte(rulePlugins)), dir))
			onReal := func(args ...string) reference.Outcome {
				return run(t, lab.Script(home, dir, append([]string{filepath.Join(host, "openclaw.mjs"), "plugins"}, args...)...))
			}
			const listed = `"id": "future"`
			theirs, ours := onReal("list", "--json"), run(t, lab.Ours(home, dir, "plugins", "list", "--json", "--target", version))
			if isListed := strings.Contains(theirs.Stdout+theirs.Stderr, listed); theirs.ExitCode+ours.ExitCode != 0 || isListed != strings.Contains(ours.Stdout, listed) {
				t.Errorf("the real list has the plugin: %t (%s). Ours:\n%s", isListed, theirs.Stderr, ours.Stdout)
			}

			check(t, exec.CommandContext(t.Context(), "tar", "-C", dir, "-czf", filepath.Join(dir, "plugin.tgz"), "package").Run())
			install := []string{"install", filepath.Join(dir, "plugin.tgz")}
			if host == lab.SDK() {
				install = append(install, "--force", "--accept-capabilities")
			}
			theirs, ours = onReal(install...), run(t, lab.Ours(home, dir, "plugins", "validate", "--publish", "--root", "package", "--target", version))
			isRefused := strings.Contains(ours.Stderr, "[compiled-entry-required]")
			if isRefused != (theirs.ExitCode != 0) || isRefused != strings.Contains(theirs.Stdout+theirs.Stderr, "requires compiled runtime output") {
				t.Errorf("we refuse the package: %t. The real install:\n%s%s", isRefused, theirs.Stdout, theirs.Stderr)
			}
		})
	}
}
