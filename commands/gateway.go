package commands

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/gateway"
	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/redact"
)

const maxPort = 65535

// serverFlags are those of every command that serves plugins.
type serverFlags struct {
	runFlags
	port        int
	token, mode string
}

func (f *serverFlags) add(command *cobra.Command) {
	f.addAllButRoot(command)
	command.Flags().StringVar(&f.channelConfig, "channel-config", "", "the channel's config, as `JSON` or @file; its accounts then start")
	command.Flags().IntVar(&f.port, "port", gateway.DefaultPort, "port on 127.0.0.1, or 0 for any free one")
	command.Flags().StringVar(&f.token, "token", "", "what clients must show (default: OPENCLAW_GATEWAY_TOKEN, or else a new one)")
	command.Flags().StringVar(&f.mode, "mode", string(registry.Full), "serve what this registration `mode` registers")
	_ = command.RegisterFlagCompletionFunc("mode", cobra.FixedCompletions(modeWords(), cobra.ShellCompDirectiveNoFileComp))
}

func modeWords() (words []string) {
	for _, mode := range registry.Modes {
		words = append(words, string(mode))
	}
	return words
}

// serverOptions has no token if the user gave none.
func (f *serverFlags) serverOptions(command *cobra.Command, out *output) (gateway.Options, error) {
	options := gateway.Options{
		Port: f.port, Token: strings.TrimSpace(cmp.Or(f.token, os.Getenv("OPENCLAW_GATEWAY_TOKEN"))), Mode: registry.Mode(f.mode),
		StateDir: f.stateDir, Observer: out.serverObserver(),
	}
	switch {
	case f.port < 0 || f.port > maxPort:
		return options, usageError(command, "--port must be from 0 to %d", maxPort)
	case !slices.Contains(registry.Modes, options.Mode):
		return options, usageError(command, "unknown mode %q: expected one of %s", f.mode, strings.Join(modeWords(), ", "))
	}
	return options, nil
}

func gatewayCommand(out *output) *cobra.Command {
	var flags serverFlags
	var roots []string
	var all bool
	command := &cobra.Command{
		Use:   "gateway",
		Short: "Serve plugins on this machine, as OpenClaw's gateway would",
		Long: `Runs plugins and serves their tools, routes, gateway methods and tabs on 127.0.0.1 until it is
interrupted. It serves the plugin in the working directory, or those named with --root. With --all,
or outside a plugin's folder, it serves the plugins that OpenClaw's config would start.
A channel's accounts start only with --channel-config, or under "gateway run".`,
		Example: `  openclaw gateway
  openclaw gateway --root ./weather --root ./audit --port 4000 --token secret
  openclaw gateway --channel-config @channel.json
  openclaw gateway --mode setup-runtime`,
		Args:              refuseUnknownCommand,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if all && len(roots) > 0 {
				return usageError(command, "--all cannot go with --root")
			}
			chosen, err := flags.chooseToServe(out, roots, all)
			if err != nil {
				return err
			}
			return serve(command, out, &flags, chosen)
		},
	}
	flags.add(command)
	command.Flags().StringArrayVar(&roots, "root", nil, "`folder` of a plugin to serve; may be repeated")
	command.Flags().BoolVar(&all, "all", false, "serve the plugins that OpenClaw's config would start")
	_ = command.MarkFlagDirname("root")
	command.AddCommand(gatewayRunCommand(out))
	return command
}

func serve(command *cobra.Command, out *output, flags *serverFlags, chosen *project.Project) error {
	options, err := flags.serverOptions(command, out)
	if err != nil {
		return err
	}
	server, err := startServer(command.Context(), out, options, chosen)
	if server != nil {
		defer server.Close()
	}
	if err == nil {
		<-command.Context().Done()
	}
	return err
}

// startServer serves a project and says where. The caller closes a server that is not nil, also after an error.
func startServer(ctx context.Context, out *output, options gateway.Options, chosen *project.Project) (*gateway.Server, error) {
	server, err := gateway.Listen(options)
	if err != nil {
		return nil, err
	}
	out.hide([]redact.Secret{{Text: server.Token()}})
	plugins, notes := gateway.Select(chosen.Snapshot, options.Mode, chosen.Snapshot.ByPath())
	out.diagnostics(slices.Concat(chosen.Snapshot.Diagnostics(), chosen.Snapshot.NotBuilt(), notes))
	chosen.Plugins = plugins
	running, err := server.Load(ctx, chosen)
	if running != nil {
		out.loadProblems(running)
	}
	switch {
	case errors.Is(err, gateway.ErrNotLoaded):
		return server, errReported
	case err != nil:
		return server, err
	case len(plugins) == 0 && !options.Connect:
		return server, diag.Errorf("no-plugin-found", "OpenClaw's config starts no plugin").WithFix("Run this in a plugin's folder, or name one with --root.")
	}
	out.serving(running)
	out.address(server, options.Token == "")
	return server, nil
}

func (f *serverFlags) chooseToServe(out *output, roots []string, all bool) (*project.Project, error) {
	if len(roots) > 1 && f.pluginConfig != "" {
		return nil, diag.Errorf("usage", "--plugin-config is for one plugin").WithFix("List several in a config file, name it in OPENCLAW_CONFIG_PATH, and use --all.")
	}
	if len(roots) > 0 {
		f.options.Root, f.options.MoreRoots = roots[0], roots[1:]
	}
	chosen, err := f.choose(out, nil, all)
	if err != nil && !all && len(roots) == 0 && !exists("openclaw.plugin.json") && !exists("package.json") {
		return f.choose(out, nil, true)
	}
	return chosen, err
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}
