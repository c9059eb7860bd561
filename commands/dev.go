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
	"openclaw/internal/project"
	"openclaw/internal/redact"
	"openclaw/internal/ui/tui"
)

type devFlags struct {
	serverFlags
	models modelFlags
	plain  bool
}

func devCommand(out *output) *cobra.Command {
	var flags devFlags
	command := &cobra.Command{
		Use:   "dev",
		Short: "Serve the plugin, and reload, rebuild and validate it on every save",
		Long: `Runs the gateway with the plugin, and puts each save in its place as soon as it loads. The manifest is
then rebuilt and the plugin validated. A broken save leaves the last good version serving.
On a terminal, a screen shows registrations, findings, the log and requests, and can call a tool or chat.`,
		Example: `  openclaw plugins dev
  openclaw plugins dev --root ./weather --plugin-config @config.json --token secret`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(command *cobra.Command, _ []string) error { return flags.run(command, out) },
	}
	command.Flags().BoolVar(&flags.plain, "plain", false, "print lines in place of the screen")
	flags.addRoot(command, "the plugin's `folder`, or a folder of plugins")
	flags.add(command)
	flags.addDebugFlags(command, out)
	flags.models.add(command)
	return command
}

func (f *devFlags) run(command *cobra.Command, out *output) error {
	loop, err := f.loop(out)
	if err != nil {
		return err
	}
	options, err := f.serverOptions(command, out)
	if err != nil {
		return err
	}
	models, _, err := f.models.choose(command, out)
	if err != nil {
		return err
	}
	options.Model, options.ResolveModel = models.Model, models.ResolveModel
	var screen *devScreen
	if !f.plain && tui.Available(command.InOrStdin(), out.stdout) {
		screen = &devScreen{out: out}
		screen.openChat(models.ResolveModel == nil)
		options.Observer, loop.Console = screen.serverObserver(), hiding{&screen.dashboard, out.results}
		out.announce = announceEngine(options.Observer.Problem)
	}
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

// loop returns only errors that an edit cannot fix.
func (f *devFlags) loop(out *output) (*dev.Loop, error) {
	root, err := filepath.Abs(cmp.Or(f.options.Root, "."))
	if err != nil {
		return nil, err
	}
	if _, err := f.choose(out, nil, false); err != nil && !exists(filepath.Join(root, "package.json")) && !exists(filepath.Join(root, "openclaw.plugin.json")) {
		return nil, err
	}
	if _, err := f.projectOptions(out); err != nil {
		return nil, err
	}
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		return nil, diag.Errorf("usage", "--root must be a folder, and %s is a file", f.options.Root)
	}
	loop := &dev.Loop{Options: dev.Options{Root: root, Console: out.messages, Read: func() (project.Options, error) { return f.projectOptions(out) }}}
	for _, flag := range []string{f.pluginConfig, f.channelConfig} {
		if file, isFile := strings.CutPrefix(flag, "@"); isFile {
			loop.Files = append(loop.Files, file)
		}
	}
	return loop, nil
}
