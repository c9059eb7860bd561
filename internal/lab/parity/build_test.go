//go:build parity

package parity

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/reference"
)

// A build is what one run of `plugins build` did.
type build struct {
	reference.Outcome
	root          string
	before, files files
}

func runBuild(t *testing.T, program cli, root string, args ...string) build {
	t.Helper()
	before := readMetadata(t, root)
	outcome := run(t, program(newHome(t), root, append([]string{"plugins", "build"}, args...)...))
	return build{Outcome: outcome, root: root, before: before, files: readMetadata(t, root)}
}

// compareBuilds wants the host's bytes in a new file and the host's values in an old one. Where no value changes,
// the host writes and reports the file all the same, and we must do neither.
func compareBuilds(t *testing.T, ours, host build) {
	t.Helper()
	if ours.ExitCode != host.ExitCode {
		t.Fatalf("exit code %d, want %d\nour stderr:\n%s\nthe real stderr:\n%s", ours.ExitCode, host.ExitCode, ours.Stderr, host.Stderr)
	}
	want, stdout := maps.Clone(host.files), host.Stdout
	for name, before := range ours.before {
		if sameValues(before, host.files[name]) {
			want[name] = before
			stdout = regexp.MustCompile(`(?m)^(Wrote|Updated) .*`+regexp.QuoteMeta(name)+`\n`).ReplaceAllString(stdout, "")
		} else if sameValues(ours.files[name], host.files[name]) {
			want[name] = ours.files[name]
		}
	}
	if stdout == "" && host.Stdout != "" {
		stdout = "Plugin metadata is up to date.\n"
	}
	compareText(t, "stdout", ours.Stdout, stdout)
	compareFiles(t, ours.files, want)
}

// sameValues compares a text with one that JavaScript wrote, which has null for an infinite number.
func sameValues(text, written string) bool {
	document, err := jsonedit.Parse("", text, jsonedit.JSON)
	var got, want any
	return err == nil && json.Unmarshal(jsonedit.Format(document.Root), &got) == nil && json.Unmarshal([]byte(written), &want) == nil && reflect.DeepEqual(got, want)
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
		before := readMetadata(t, root)
		result := runBuild(t, program, filepath.Dir(root), "--root", c.Name)
		result.before, result.files = before, readMetadata(t, root)
		return result
	}
	compareBuilds(t, fromParent(lab.Ours), fromParent(lab.Real))
}
