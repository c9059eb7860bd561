package commands

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/npm/tarball"
	"openclaw/scaffold"
)

// openclawIn returns a command that runs our binary in dir, with a home and a cache of its own.
func openclawIn(t *testing.T, dir string, args ...string) *exec.Cmd {
	home := t.TempDir()
	command := exec.CommandContext(t.Context(), "openclaw", args...)
	command.Dir = dir
	command.Env = []string{"HOME=" + home, "USERPROFILE=" + home, "LocalAppData=" + home, "TERM=xterm-256color"}
	return command
}

func TestNewPluginsNeedNothingInstalled(t *testing.T) {
	for _, kind := range scaffold.Types() {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			root := t.TempDir()
			plugins := func(args ...string) []byte {
				t.Helper()
				var messages strings.Builder
				command := openclawIn(t, root, append([]string{"plugins"}, args...)...)
				command.Stderr = &messages
				output, err := command.Output()
				if err != nil {
					t.Fatalf("%s: %v\n%s", command, err, &messages)
				}
				return output
			}
			generated := func() string {
				manifest, _ := os.ReadFile(filepath.Join(root, "openclaw.plugin.json"))
				pkg, _ := os.ReadFile(filepath.Join(root, "package.json"))
				return string(manifest) + string(pkg)
			}
			plugins("init", "my-sample", "--type", kind.Name, "--directory", ".")
			before := generated()
			plugins("build")
			if after := generated(); after != before {
				t.Errorf("build changed the files to:\n%s", after)
			}
			plugins("validate", "--strict")
			released, err := scaffold.Run(scaffold.Options{ID: "my-sample", Type: kind.Name, Toolkit: "1.0.0", Directory: t.TempDir(), DryRun: true})
			if err != nil {
				t.Fatal(err)
			}
			// Where `npm test` runs it, it needs a verdict without flags.
			if slices.ContainsFunc(released.Files, func(file scaffold.File) bool { return strings.Contains(file.Content, `-toolkit plugins test"`) }) {
				plugins("test")
			}
			if summary := string(plugins("test", "--probe-providers")); !strings.Contains(summary, " passed, 0 failed") {
				t.Errorf("nothing passed:\n%s", summary)
			}
			// A page takes code from the SDK, which is not installed here.
			if !strings.Contains(before, "controlUi") {
				plugins("pack")
				unpacked := t.TempDir()
				limits := tarball.Limits{Entries: 100, FileBytes: 1 << 20, AllBytes: 1 << 20}
				if err := tarball.Extract(t.Context(), filepath.Join(root, "my-sample.tgz"), unpacked, limits, func(string) bool { return true }); err != nil {
					t.Fatal(err)
				}
				plugins("validate", "--strict", "--root", unpacked)
			}

			var report struct{ Evidence struct{ Grade string } }
			if err := json.Unmarshal(plugins("inspect", ".", "--runtime", "--json"), &report); err != nil || report.Evidence.Grade != "observed" {
				t.Errorf("the grade is %q (%v)", report.Evidence.Grade, err)
			}
		})
	}
}
