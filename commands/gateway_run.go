package commands

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/files/watch"
	"openclaw/internal/gateway"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/project/hostconfig"
)

// hostPort is where OpenClaw listens if its config names no port.
const hostPort = 18789

func gatewayRunCommand(out *output) *cobra.Command {
	var flags serverFlags
	command := &cobra.Command{
		Use:   "run",
		Short: "Serve OpenClaw's config, with its channel accounts and models",
		Long: `Serves what OpenClaw's config would: its port, token and plugins, its channel accounts and its models.
It connects to those accounts and pays for those models, so stop OpenClaw's own gateway first.
An edit of the config takes effect at once.`,
		Example: `  openclaw gateway run
  OPENCLAW_CONFIG_PATH=./test.json openclaw gateway run --state-dir ./state`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(command *cobra.Command, _ []string) error { return flags.runConfig(command, out) },
	}
	addEngineFlags(command, &flags.options.Engine)
	flags.addStateDir(command)
	command.Flags().IntVar(&flags.port, "port", 0, "port on 127.0.0.1, or 0 for any free one (default: the config's, or else 18789)")
	command.Flags().StringVar(&flags.token, "token", "", "what clients must show (default: the config's, OPENCLAW_GATEWAY_TOKEN, or else a new one)")
	return command
}

// runConfig serves the host's config, and reads it again after each edit.
func (f *serverFlags) runConfig(command *cobra.Command, out *output) error {
	ctx, stop := context.WithCancel(command.Context())
	defer stop()
	var server *gateway.Server
	var failure error
	err := watch.Run(ctx, func(inputs *watch.Inputs) {
		for _, file := range hostconfig.Files(hostconfig.Locate(os.Getenv), os.Getenv) {
			inputs.Add(file)
		}
		chosen, err := f.choose(out, nil, true)
		if err == nil {
			err = chosen.CheckChannels()
		}
		switch {
		case server != nil:
			followEdit(ctx, out, server, chosen, err)
		case err != nil:
			failure = err
		default:
			server, failure = f.serveConfig(command, out, chosen)
		}
		if failure != nil {
			stop()
		}
	})
	if server != nil {
		server.Close()
	}
	return cmp.Or(failure, err)
}

func (f *serverFlags) serveConfig(command *cobra.Command, out *output, chosen *project.Project) (*gateway.Server, error) {
	settings := chosen.Snapshot.HostConfig().Get("gateway")
	if !command.Flags().Changed("port") {
		f.port = cmp.Or(int(settings.Get("port").Number()), hostPort)
	}
	f.mode = string(registry.Full)
	if f.token == "" {
		token, err := chosen.Snapshot.ResolveSecret(settings.Get("auth", "token"))
		if err != nil {
			return nil, diag.Errorf("secret-unavailable", "cannot resolve the secret at gateway.auth.token: %v", err).WithFix("Give the token with --token.")
		}
		f.token = token
	}
	options, err := f.serverOptions(command, out)
	if err != nil {
		return nil, err
	}
	options.Connect, options.ResolveModel = true, host.Providers{}.Resolve
	return startServer(command.Context(), out, options, chosen)
}

// followEdit leaves the last good config serving if the edited one cannot be read or loaded.
func followEdit(ctx context.Context, out *output, server *gateway.Server, edited *project.Project, err error) {
	if err == nil {
		edited.Plugins, _ = gateway.Select(edited.Snapshot, registry.Full, false)
		running, failure := server.Update(ctx, edited)
		if err = failure; running != nil {
			out.diagnostics(edited.Snapshot.Diagnostics())
			out.loadProblems(running)
		}
	}
	if err == nil {
		out.log("info", "the edited config is serving")
		return
	}
	if !errors.Is(err, gateway.ErrNotLoaded) {
		out.messages.Diagnostic(diag.From(err, "invalid-config"))
	}
	out.log("warn", "the edit was not applied, and the config before it is still serving")
}
