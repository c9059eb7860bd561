package reference

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Home is a scratch user's folder. A program that runs with it keeps its config, caches and temporary files there.
type Home string

// NewHome returns an empty home.
func (l *Lab) NewHome() (Home, error) {
	dir, err := os.MkdirTemp(l.Scratch, "home-")
	if err != nil {
		return "", err
	}
	home := Home(dir)
	return home, os.Mkdir(home.temp(), 0o700)
}

func (h Home) temp() string { return filepath.Join(string(h), "tmp") }

// CacheDir is where a program with this home finds the user's cache folder.
func (h Home) CacheDir() string { return filepath.Join(string(h), ".cache") }

// EnablePlugin gives the home an OpenClaw config that loads, allows and enables one plugin. Its config may be empty.
func (h Home) EnablePlugin(id, root string, pluginConfig json.RawMessage) error {
	entry := map[string]json.RawMessage{"enabled": json.RawMessage("true")}
	if len(pluginConfig) > 0 {
		entry["config"] = pluginConfig
	}
	return h.configure(id, root, HostConfig{Entry: entry})
}

func (h Home) configure(id, root string, settings HostConfig) error {
	type object = map[string]any
	plugins := object{"load": object{"paths": []string{root}}, "allow": []string{id}, "entries": object{id: settings.Entry}}
	if settings.Slots != nil {
		plugins["slots"] = settings.Slots
	}
	config, err := json.Marshal(object{"plugins": plugins})
	if err != nil {
		return err
	}
	dir := filepath.Join(string(h), ".openclaw")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "openclaw.json"), config, 0o600)
}

// command passes on nothing from the caller's environment.
func (h Home) command(dir, searchPath, program string, args []string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = dir
	command.Env = []string{
		"PATH=" + searchPath, "HOME=" + string(h), "TMPDIR=" + h.temp(), "XDG_CACHE_HOME=" + h.CacheDir(),
		"LANG=en_US.UTF-8", "TZ=UTC", "OPENCLAW_NO_AUTO_UPDATE=1", "DO_NOT_TRACK=1",
	}
	command.Err = errors.Join(command.Err, requireOffline())
	return command
}

// Real returns a command that runs the real CLI in dir.
func (l *Lab) Real(home Home, dir string, args ...string) *exec.Cmd {
	return l.Script(home, dir, append([]string{filepath.Join(l.SDK(), "openclaw.mjs")}, args...)...)
}

// Script returns a command that runs Node.js in dir.
func (l *Lab) Script(home Home, dir string, args ...string) *exec.Cmd {
	return home.command(dir, filepath.Dir(l.Node)+":/usr/bin:/bin", l.Node, args)
}

// Ours returns a command that runs our binary in dir, with no program at all on its PATH.
func (l *Lab) Ours(home Home, dir string, args ...string) *exec.Cmd {
	return home.command(dir, filepath.Join(string(home), "no-programs"), l.Binary, args)
}

// An Outcome is how a command ended.
type Outcome struct {
	Stdout, Stderr string
	ExitCode       int
}

// Run runs a command to its end. An exit code is an outcome; failing to start or being killed is an error.
func Run(command *exec.Cmd) (Outcome, error) {
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil || !command.ProcessState.Exited() {
		return Outcome{}, fmt.Errorf("%s: %w\n%s", command, err, &stderr)
	}
	return Outcome{Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: command.ProcessState.ExitCode()}, nil
}

func requireOffline() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	return onlyLoopback(interfaces)
}

// onlyLoopback ignores interfaces that are down: some kernels put idle tunnel devices in every namespace.
func onlyLoopback(interfaces []net.Interface) error {
	for _, device := range interfaces {
		if device.Flags&net.FlagUp != 0 && device.Flags&net.FlagLoopback == 0 {
			return fmt.Errorf("refusing to run plugin code with a network: %s is up", device.Name)
		}
	}
	return nil
}
