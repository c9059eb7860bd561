package commands

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/dev"
	"openclaw/internal/diag"
	"openclaw/internal/gateway"
	"openclaw/internal/redact"
	"openclaw/internal/ui/tui"
	"openclaw/internal/validate"
)

type devFlags struct {
	serverFlags
	plain bool
}

func devCommand(out *output) *cobra.Command {
	var flags devFlags
	command := &cobra.Command{
		Use:   "dev",
		Short: "Serve the plugin, and reload, rebuild and validate it on every save",
		Long: `Runs the gateway with the plugin, and puts each save in its place as soon as it loads. The manifest is
then rebuilt and the plugin validated. A broken save leaves the last good version serving.
On a terminal, a screen shows registrations, findings, the log and requests, and can call a tool.`,
		Example: `  openclaw plugins dev
  openclaw plugins dev --root ./weather --plugin-config @config.json --token secret`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(command *cobra.Command, _ []string) error { return flags.run(command, out) },
	}
	command.Flags().BoolVar(&flags.plain, "plain", false, "print lines in place of the screen")
	flags.addRoot(command)
	flags.add(command)
	return command
}

func (f *devFlags) run(command *cobra.Command, out *output) error {
	loop, err := f.loop(out)
	if err != nil {
		return err
	}
	options, err := f.serverOptions(command, out, &selection{byPath: true})
	if err != nil {
		return err
	}
	var screen *devScreen
	if !f.plain && tui.Available(command.InOrStdin(), out.stdout) {
		screen = &devScreen{out: out}
		options.Observer, options.Load.Engine.Console = screen.serverObserver(), hiding{&screen.dashboard, out.results}
	}
	options.Load.Engine.Observe, options.Load.Engine.UsesFile = loop.Observe, loop.UsesFile
	server, err := gateway.Listen(options)
	if err != nil {
		return err
	}
	defer server.Close()
	out.hide([]redact.Secret{{Text: server.Token()}})
	if screen == nil {
		loop.Observer = &devLines{out: out, announce: func() { out.address(server, options.Token == "") }}
		return loop.Run(command.Context(), server)
	}
	ctx, stop := context.WithCancel(command.Context())
	defer stop()
	screen.attach(ctx, server, options.Token == "")
	loop.Observer = screen
	looped := make(chan error, 1)
	go func() { looped <- loop.Run(ctx, server); stop() }()
	err = screen.dashboard.Run(ctx, command.InOrStdin(), out.stdout)
	stop()
	return errors.Join(err, <-looped)
}

// loop fails only for what no save could mend.
func (f *devFlags) loop(out *output) (*dev.Loop, error) {
	root, err := filepath.Abs(cmp.Or(f.root, "."))
	if err != nil {
		return nil, err
	}
	if _, err := f.atRoot(); err != nil && !exists(filepath.Join(root, "package.json")) && !exists(filepath.Join(root, "openclaw.plugin.json")) {
		return nil, err
	}
	if _, err := f.config(); err != nil {
		return nil, err
	}
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		return nil, diag.Errorf("usage", "--root must be a folder, and %s is a file", f.root)
	}
	loop := &dev.Loop{Options: dev.Options{Root: root, Read: func() (dev.Project, error) { return f.project(out) }}}
	if file, isFile := strings.CutPrefix(f.pluginConfig, "@"); isFile {
		loop.Files = []string{file}
	}
	return loop, nil
}

func (f *devFlags) project(out *output) (project dev.Project, err error) {
	if err := f.giveTo(&project.Build, out); err != nil {
		return project, err
	}
	chosen, err := f.atRoot()
	if err != nil {
		return project, err
	}
	out.hide(chosen.secrets())
	project.Snapshot, project.Validate = chosen.snapshot, validate.Options{Bundled: f.bundled, Engine: f.engine}
	project.Validate.Config, err = f.config()
	return project, err
}
