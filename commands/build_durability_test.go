//go:build unix

package commands

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// A rewrite is a plugin for which a build replaces both files, the manifest with a long text.
type rewrite struct {
	root          string
	before, after map[string]string
	// home is shared by all the builds, and with it the code cache.
	home []string
}

func newRewrite(t *testing.T) *rewrite {
	t.Helper()
	r := &rewrite{root: t.TempDir(), home: openclawIn(t, "").Env, after: map[string]string{}, before: map[string]string{
		"package.json":         `{"name": "long", "version": "1.0.0", "type": "module"}`,
		"openclaw.plugin.json": `{"id": "long", "configSchema": {}, "homepage": "kept"}`,
	}}
	entry := `import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
		export default defineToolPlugin({ id: "long", name: "Long", description: "long ".repeat(40_000), tools: () => [] });`
	if err := os.WriteFile(filepath.Join(r.root, "index.ts"), []byte(entry), 0o600); err != nil {
		t.Fatal(err)
	}
	r.reset(t)
	if output, err := openclawIn(t, r.root, "plugins", "build", "--entry", "index.ts").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for name := range r.before {
		if r.after[name] = r.read(name); r.after[name] == r.before[name] {
			t.Fatalf("the build left %s alone", name)
		}
	}
	r.reset(t)
	return r
}

func (r *rewrite) reset(t *testing.T) {
	t.Helper()
	for name, text := range r.before {
		if err := os.WriteFile(filepath.Join(r.root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func (r *rewrite) build(t *testing.T) *exec.Cmd {
	command := openclawIn(t, r.root, "plugins", "build", "--entry", "index.ts")
	command.Env = r.home
	return command
}

func (r *rewrite) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(r.root, name))
	return string(text)
}

// wantEither checks that each file is whole in one of the states.
func (r *rewrite) wantEither(t *testing.T, one, other map[string]string) {
	t.Helper()
	for name := range r.before {
		if text := r.read(name); text != one[name] && text != other[name] {
			t.Errorf("%s has %d bytes: %.80s", name, len(text), text)
		}
	}
}

func TestAKilledBuildLeavesWholeFilesAndASoundCache(t *testing.T) {
	t.Parallel()
	r := newRewrite(t)
	// Each build lives a little longer than the last and inherits its cache, until one has ended by itself.
	for life, hasEnded := time.Millisecond, false; !hasEnded; life += life / 10 {
		r.reset(t)
		var output strings.Builder
		command := r.build(t)
		command.Stderr = &output
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		killer := time.AfterFunc(life, func() { _ = command.Process.Kill() })
		_ = command.Wait()
		killer.Stop()
		r.wantEither(t, r.before, r.after)
		if hasEnded = command.ProcessState.Exited(); hasEnded && !command.ProcessState.Success() {
			t.Fatal(&output)
		}
	}
	r.wantEither(t, r.after, r.after)
}

func TestBuildsAtOnceNeverShowAPartOfAFile(t *testing.T) {
	t.Parallel()
	r := newRewrite(t)
	for range 3 {
		r.reset(t)
		var builds sync.WaitGroup
		for range 4 {
			builds.Go(func() {
				if output, err := r.build(t).CombinedOutput(); err != nil {
					t.Errorf("%v\n%s", err, output)
				}
			})
		}
		done := make(chan struct{})
		go func() { builds.Wait(); close(done) }()
		for isRunning := true; isRunning; {
			select {
			case <-done:
				isRunning = false
			case <-time.After(100 * time.Microsecond):
				r.wantEither(t, r.before, r.after)
			}
		}
		r.wantEither(t, r.after, r.after)
	}
}

// A limit on the size of files stands for the full disk. The second leaves room for package.json, and not for the manifest.
func TestAFullDiskChangesNeitherFile(t *testing.T) {
	t.Parallel()
	r := newRewrite(t)
	for _, blocks := range []int{0, 16} {
		build := r.build(t)
		limited := exec.CommandContext(t.Context(), "sh", append([]string{"-c", fmt.Sprintf(`ulimit -f %d && exec "$@"`, blocks), "sh", build.Path}, build.Args[1:]...)...)
		limited.Dir, limited.Env = build.Dir, build.Env
		if output, err := limited.CombinedOutput(); err == nil || !strings.Contains(string(output), "cannot write") {
			t.Errorf("%v\n%s", err, output)
		}
		r.wantEither(t, r.before, r.before)
		if left, _ := os.ReadDir(r.root); len(left) != len(r.before)+1 {
			t.Errorf("the folder holds %v", left)
		}
	}
	if output, err := r.build(t).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	r.wantEither(t, r.after, r.after)
}
