//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// standIn takes the place of our binary, which takes a minute to compile.
const standIn = `#!/bin/sh
case $1 in
wait) trap 'echo stopped; exit 7' INT TERM; echo ready; while :; do sleep 0.1; done ;;
die) kill -TERM $$ ;;
*) printf '%s|' "${0##*/}" "$@" "$(cat)"; echo problem >&2; exit "$1" ;;
esac
`

// install packs the launcher with a stand-in for this platform, and installs both in a new folder.
func install(t *testing.T) (modules, platform string) {
	t.Helper()
	t.Setenv("npm_config_cache", t.TempDir())
	t.Setenv("npm_config_update_notifier", "false")
	named, err := exec.CommandContext(t.Context(), "node", "-p", "`${process.platform}-${process.arch}`").Output()
	if err != nil {
		t.Fatal(err)
	}
	platform = strings.TrimSpace(string(named))
	d := distribution{
		repository: "../../..", licenses: t.TempDir(), out: t.TempDir(), version: "1.2.3", platforms: []string{platform},
		compile: func(_, binary string) error { return os.WriteFile(binary, []byte(standIn), 0o700) },
	}
	if err := d.write(); err != nil {
		t.Fatal(err)
	}
	project := t.TempDir()
	if err := run(exec.CommandContext(t.Context(), "npm", "install", "--offline", "--ignore-scripts", "--no-audit", "--prefix", project,
		filepath.Join(d.out, "openclaw-toolkit-1.2.3.tgz"), filepath.Join(d.out, "openclaw-toolkit-"+platform+"-1.2.3.tgz"))); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(project, "node_modules"), platform
}

func TestLauncher(t *testing.T) {
	modules, platform := install(t)
	launch := func(args ...string) *exec.Cmd {
		return exec.CommandContext(t.Context(), filepath.Join(modules, ".bin", "openclaw-toolkit"), args...)
	}
	t.Run("passes arguments, streams and the exit code", func(t *testing.T) {
		for code, text := range []string{"0", "1", "2"} {
			var stdout, stderr strings.Builder
			command := launch(text, "a 'b' $c", "")
			command.Stdin, command.Stdout, command.Stderr = strings.NewReader("input"), &stdout, &stderr
			err := command.Run()
			if command.ProcessState.ExitCode() != code || stdout.String() != "openclaw-toolkit|"+text+"|a 'b' $c||input|" || stderr.String() != "problem\n" {
				t.Errorf("got %v, %q and %q, want the code %d", err, &stdout, &stderr, code)
			}
		}
	})
	t.Run("passes a signal and waits for the end", func(t *testing.T) {
		for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
			command := launch("wait")
			pipe, _ := command.StdoutPipe()
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			stdout := bufio.NewReader(pipe)
			_, _ = stdout.ReadString('\n')
			_ = command.Process.Signal(signal)
			rest, _ := io.ReadAll(stdout)
			if err := command.Wait(); string(rest) != "stopped\n" || command.ProcessState.ExitCode() != 7 {
				t.Errorf("after %v: %q, %v", signal, rest, err)
			}
		}
	})
	t.Run("dies of the binary's signal", func(t *testing.T) {
		command := launch("die")
		if err := command.Run(); command.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGTERM {
			t.Error(err)
		}
	})
	t.Run("says what is wrong with the binary's package", func(t *testing.T) {
		dir := filepath.Join(modules, "openclaw-toolkit-"+platform)
		expect := func(damage error, want string) {
			t.Helper()
			command := launch("0")
			if output, _ := command.CombinedOutput(); damage != nil || command.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), want) {
				t.Errorf("got %q (%v), want %q", output, damage, want)
			}
		}
		expect(os.Chmod(filepath.Join(dir, "openclaw-toolkit"), 0o600), "EACCES")
		expect(os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"version": "1.0.0"}`), 0o600), platform+" is 1.0.0")
		expect(os.RemoveAll(dir), platform+", which holds the binary, is not installed")
	})
}

func TestBadSettingsAreRefusedBeforeCompiling(t *testing.T) {
	for _, version := range []string{"", "v1.2.3", "1.2", "1.2.3+build", "1.2.3 -X a=b"} {
		if err := (distribution{version: version}).write(); err == nil || !strings.Contains(err.Error(), "is not like 1.2.3") {
			t.Errorf("the version %q gives %v", version, err)
		}
	}
	if _, err := choosePlatforms([]string{"windows-x64"}); err == nil || !strings.Contains(err.Error(), "win32-x64") {
		t.Errorf("got %v", err)
	}
}
