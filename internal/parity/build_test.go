//go:build parity

package parity

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/reference"
)

// A build is what one run of `plugins build` did.
type build struct {
	reference.Outcome
	root  string
	files files
}

func runBuild(t *testing.T, program cli, root string, args ...string) build {
	t.Helper()
	outcome := run(t, program(newHome(t), root, append([]string{"plugins", "build"}, args...)...))
	return build{Outcome: outcome, root: root, files: readMetadata(t, root)}
}

func compareBuilds(t *testing.T, ours, host build) {
	t.Helper()
	if ours.ExitCode != host.ExitCode {
		t.Fatalf("exit code %d, want %d\nour stderr:\n%s\nthe real stderr:\n%s", ours.ExitCode, host.ExitCode, ours.Stderr, host.Stderr)
	}
	compareText(t, "stdout", ours.Stdout, host.Stdout)
	compareFiles(t, ours.files, host.files)
}

func TestBuild(t *testing.T) {
	cases, err := lab.Cases()
	check(t, err)
	for _, c := range sample(cases, 14) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			host := runBuild(t, lab.Real, stage(t, c, reference.WithSDK), c.Args...)
			t.Run("recorded", func(t *testing.T) { compareRecording(t, c, host) })
			for _, setup := range setups {
				t.Run(string(setup), func(t *testing.T) {
					ours := runBuild(t, lab.Ours, stage(t, c, setup), c.Args...)
					switch {
					case c.WeAccept == "":
						compareBuilds(t, ours, host)
					case host.ExitCode == 0:
						t.Error("the real CLI builds this plugin, so the case should not declare a difference")
					case ours.ExitCode != 0:
						t.Errorf("we should build this plugin. %s\n%s", c.WeAccept, ours.Stderr)
					}
				})
			}
		})
	}
}

// compareRecording keeps honest the results that `make test` relies on.
func compareRecording(t *testing.T, c reference.Case, host build) {
	t.Helper()
	live := host.files
	if host.ExitCode != 0 {
		live = files{errorFile: refusal(t, host)}
	}
	dir := filepath.Join(c.Dir, "expected")
	if *record {
		check(t, os.RemoveAll(dir))
		live.write(t, dir)
	}
	compareFiles(t, readFiles(t, dir, manifestFile, packageFile, errorFile), live)
}

// refusal returns the first line of the real CLI's reason for failing, without this machine's paths.
func refusal(t *testing.T, host build) string {
	t.Helper()
	_, rest, found := strings.Cut(host.Stderr, "[openclaw] Reason: ")
	if !found {
		t.Fatalf("the real CLI failed without a reason:\n%s", host.Stderr)
	}
	reason, _, _ := strings.Cut(rest, "\n")
	return strings.ReplaceAll(reason, host.root, "<root>") + "\n"
}

func TestBuildFromAnotherFolder(t *testing.T) {
	t.Parallel()
	c := loadCase(t, "no-config")
	fromParent := func(program cli) build {
		root := stage(t, c, reference.WithSDK)
		result := runBuild(t, program, filepath.Dir(root), "--root", c.Name)
		result.files = readMetadata(t, root)
		return result
	}
	compareBuilds(t, fromParent(lab.Ours), fromParent(lab.Real))
}
