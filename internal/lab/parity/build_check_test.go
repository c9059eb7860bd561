//go:build parity

package parity

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/lab/reference"
)

// An edit changes the files of a plugin that was built.
type edit func(t *testing.T, built files)

func replace(name, old, replacement string) edit {
	return func(t *testing.T, built files) {
		t.Helper()
		if !strings.Contains(built[name], old) {
			t.Fatalf("%s does not contain %q", name, old)
		}
		built[name] = strings.Replace(built[name], old, replacement, 1)
	}
}

// sortAndCompact changes the order of keys and the white space, and no value.
func sortAndCompact(t *testing.T, built files) {
	t.Helper()
	for name, content := range built {
		var value any
		check(t, json.Unmarshal([]byte(content), &value))
		compact, err := json.Marshal(value)
		check(t, err)
		built[name] = string(compact)
	}
}

func TestBuildCheck(t *testing.T) {
	type state struct {
		name     string
		edit     edit
		exitCode int
	}
	states := []state{
		{"stale description", replace(manifestFile, "Reports on", "Reported on"), 1},
		{"just built", func(*testing.T, files) {}, 0},
		{"never built", func(_ *testing.T, built files) { delete(built, manifestFile) }, 1},
		{"keys reordered", sortAndCompact, 0},
		{"array reordered", replace(manifestFile, "\"site\",\n      \"unit\"", `"unit", "site"`), 1},
		{"number respelled", replace(manifestFile, `"maximum": 9`, `"maximum": 9.0`), 0},
		{"unknown key", replace(manifestFile, "{", `{"homepage": "none",`), 0},
		{"version raised", replace(packageFile, "2.3.4", "2.4.0"), 1},
		{"entry spelled without a dot", replace(packageFile, "./src/", "src/"), 1},
	}
	c := loadCase(t, "rich-config")
	for _, state := range sample(states, len(states)) {
		t.Run(state.name, func(t *testing.T) {
			t.Parallel()
			before := readMetadata(t, filepath.Join(c.Dir, "expected"))
			state.edit(t, before)
			runCheck := func(t *testing.T, program cli, setup reference.Setup) build {
				t.Helper()
				root := stage(t, c, setup)
				before.write(t, root)
				return runBuild(t, program, root, "--check")
			}
			host := runCheck(t, lab.Real, reference.WithSDK)
			if host.ExitCode != state.exitCode {
				t.Fatalf("the real CLI exits with %d, want %d\n%s", host.ExitCode, state.exitCode, host.Stderr)
			}
			compareFiles(t, host.files, before)
			for _, setup := range setups {
				t.Run(string(setup), func(t *testing.T) {
					ours := runCheck(t, lab.Ours, setup)
					compareBuilds(t, ours, host)
					// We add what differs to the real message.
					if !strings.Contains(ours.Stderr, host.Stderr) {
						t.Errorf("stderr is %q, want it to contain %q", ours.Stderr, host.Stderr)
					}
				})
			}
		})
	}
}
