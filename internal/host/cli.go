package host

import (
	"context"
	"encoding/base64"
	"io"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
)

// cliMethods are the registration methods that add CLI commands.
var cliMethods = []string{"registerCli", "registerNodeCliFeature"}

// A CommandLine is one use of a plugin's CLI commands.
type CommandLine struct {
	// Args start with the command's name.
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// IsHosts is set if the host has a command of that name, under which plugins may nest theirs.
	IsHosts bool
}

// A Command is a CLI command or a /command.
type Command struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// Commands lists both kinds.
func (h *Host) Commands() []Command {
	all := []Command{}
	for _, registration := range h.Of(cliMethods...) {
		described := map[string]string{}
		for _, descriptor := range registration.Arg(1).Get("descriptors").Items() {
			described[descriptor.Get("name").Text()] = descriptor.Get("description").Text()
		}
		for _, path := range registration.Names {
			all = append(all, Command{path, described[path[strings.LastIndex(path, " ")+1:]]})
		}
	}
	for _, registration := range h.Of("registerCommand") {
		all = append(all, Command{"/" + registration.Names[0], registration.Description})
	}
	return all
}

// CheckCLIListed warns if OpenClaw would not find a command, which it looks for in the manifests and then in cli-metadata mode.
func CheckCLIListed(ctx context.Context, chosen *project.Project, name string) (*diag.Diagnostic, error) {
	if len(chosen.Snapshot.Plan(discover.Trigger{Kind: discover.CommandTrigger, Value: name}).PluginIDs) > 0 {
		return nil, nil
	}
	loaded, err := chosen.Load(ctx, registry.Options{KeepSecrets: true, KeepHome: true, ConsoleOfFull: chosen.Engine.Engine != engine.Node}, registry.CLIMetadata)
	if err != nil {
		return nil, err
	}
	for _, plugin := range slices.Concat(loaded...) {
		if len(registrarsOf(plugin, name)) > 0 {
			return nil, nil
		}
		if at := slices.IndexFunc(plugin.Diagnostics, func(d *diag.Diagnostic) bool { return d.Code == "time-limit" }); at >= 0 {
			return nil, plugin.Diagnostics[at]
		}
	}
	return diag.Warningf("cli-command-unlisted", "OpenClaw would not find %q: the manifest does not declare it, and it is not registered in cli-metadata mode", name).
		WithFix("`openclaw plugins inspect . --mode cli-metadata` shows what happens there."), nil
}

// registrarsOf returns the registrations that add to a root command.
func registrarsOf(plugin *registry.Loaded, root string) []*registry.Registration {
	return slices.DeleteFunc(plugin.Of(cliMethods...), func(r *registry.Registration) bool {
		return !slices.ContainsFunc(r.Names, func(path string) bool { return strings.Fields(path)[0] == root })
	})
}

// RunCLI runs a command until it exits or has nothing left to wait for, and returns its exit code. Only the registrars
// of that command run, in the first plugin that has any.
func (h *Host) RunCLI(ctx context.Context, line CommandLine) (code int, err error) {
	var roots []string
	for _, plugin := range h.Plugins {
		if registrars := registrarsOf(plugin, line.Args[0]); len(registrars) > 0 {
			return h.runRegistrars(ctx, registrars, line)
		}
		for _, path := range plugin.Names(cliMethods...) {
			roots = append(roots, strings.Fields(path)[0])
		}
	}
	slices.Sort(roots)
	problem := diag.Errorf("unknown-command", "no CLI command %q is registered in %s mode, in which OpenClaw runs them", line.Args[0], registry.Discovery)
	return 1, Suggest(problem, line.Args[0], "CLI commands", slices.Compact(roots))
}

func (h *Host) runRegistrars(ctx context.Context, registrars []*registry.Registration, line CommandLine) (int, error) {
	plugin := registrars[0].Plugin
	var run engine.Ref
	if err := plugin.Session.Call(ctx, "commandLine", nil, &run); err != nil {
		return 1, err
	}
	var listed []any
	for _, registrar := range registrars {
		path := strings.Fields(registrar.Names[0])
		listed = append(listed, map[string]any{"register": registrar.Ref(0), "parentPath": path[:len(path)-1], "makesParent": line.IsHosts})
	}
	p := &process{CommandLine: line, host: h}
	running, stop := context.WithCancel(ctx)
	defer stop()
	_, err := registrars[0].Invoke(running, engine.Invocation{Function: run, Args: []any{map[string]any{
		"entry": plugin.Source, "args": line.Args, "registrars": listed,
		"context":   map[string]any{"config": plugin.HostConfig, "workspaceDir": h.WorkspaceDir},
		"write":     engine.Callback{Run: p.write},
		"readInput": engine.Callback{Run: func([]value) (any, error) { return readAll(running, line.Stdin) }},
		"exit":      engine.Callback{Run: func(args []value) (any, error) { p.exit(int(args[0].Number())); stop(); return nil, nil }},
		"noParent": engine.Callback{Run: func(args []value) (any, error) {
			orphan := registrars[int(args[0].Number())]
			h.Report(diag.Warningf("cli-parent-missing", "OpenClaw skips %q, since its parent command does not exist by then", orphan.Names[0]).At(orphan.Position()))
			return nil, nil
		}},
	}}})
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.exited {
		return p.code, nil
	}
	return 1, err
}

// A process is the streams and the exit of a command.
type process struct {
	CommandLine
	host   *Host
	mutex  sync.Mutex
	exited bool
	code   int
}

func (p *process) write(args []value) (any, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	bytes, err := base64.StdEncoding.DecodeString(args[1].Text())
	if err != nil || p.exited {
		return nil, err
	}
	return map[string]io.Writer{"stdout": p.Stdout, "stderr": p.Stderr}[args[0].Text()].Write(bytes)
}

func (p *process) exit(code int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.exited {
		p.exited, p.code = true, code
		if warning, _ := p.host.Approximation(); warning != nil {
			p.host.Report(warning)
		}
		p.host.exited.Store(true)
	}
}

// readAll gives up when ctx ends, as a read from a terminal cannot be cancelled.
func readAll(ctx context.Context, input io.Reader) ([]byte, error) {
	reader, writer := io.Pipe()
	defer context.AfterFunc(ctx, func() { _ = writer.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(writer, input)
		_ = writer.CloseWithError(err)
	}()
	return io.ReadAll(reader)
}
