package commands

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/ui/terminal"
)

// exitCode ends the process as a plugin's command asked.
type exitCode int

func (c exitCode) Error() string { return "exit code " + strconv.Itoa(int(c)) }

type runCommandFlags struct {
	runFlags
	channel string
	json    bool
}

func runCommand(out *output) *cobra.Command {
	var flags runCommandFlags
	command := &cobra.Command{
		Use:   "run [flags] -- [COMMAND|/COMMAND] [ARGS...]",
		Short: "Run one of the plugin's CLI commands or /commands",
		Long: `Runs a command that the plugin adds to OpenClaw's command line, and keeps its output and exit code.
That needs the commander package, from an installed openclaw or from the plugin's own dependencies.
A name that starts with a slash is a chat command, sent by the owner. With no name, lists both kinds.`,
		Example: `  openclaw plugins run
  openclaw plugins run -- outbox list --limit 5
  openclaw plugins run -- /weather Oslo`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case len(args) == 0 || args[0] == "--help" || args[0] == "-h":
				return flags.list(command.Context(), out)
			case strings.HasPrefix(args[0], "/"):
				return flags.chat(command.Context(), out, strings.Join(args, " "))
			}
			return flags.commandLine(command, out, args)
		},
	}
	command.Flags().SetInterspersed(false)
	command.Flags().StringVar(&flags.channel, "channel", "", "`id` of the channel that a /command comes from (default: one that it serves)")
	command.Flags().BoolVar(&flags.json, "json", false, "print a /command's reply, or the list of commands, as JSON")
	flags.add(command)
	return command
}

func (f *runCommandFlags) list(ctx context.Context, out *output) error {
	h, err := f.start(ctx, out, host.Options{})
	if err != nil {
		return err
	}
	defer h.Close()
	all := h.Commands()
	if f.json {
		return out.json(map[string]any{"commands": all})
	}
	if len(all) == 0 {
		out.messages.Linef("The plugin registers no commands.")
	}
	var rows []row
	for _, command := range all {
		rows = append(rows, row{plain(command.Name), dim(command.Description)})
	}
	out.results.Table("", rows)
	return nil
}

func (f *runCommandFlags) chat(ctx context.Context, out *output, message string) error {
	h, err := f.start(ctx, out, host.Options{})
	if err != nil {
		return err
	}
	defer h.Close()
	reply, err := h.RunChatCommand(ctx, message, f.channel)
	_, stray := h.Finish(ctx)
	if err := cmp.Or(err, stray); err != nil {
		return err
	}
	if f.json {
		return out.json(reply)
	}
	if text := reply.Get("text").Text(); text != "" {
		out.results.Linef("%s", text)
	}
	for key, member := range reply.Members() {
		if key != "text" {
			out.results.Linef("%s %s", out.results.Paint(terminal.Dim, key+":"), indented(out.results, member))
		}
	}
	return nil
}

func (f *runCommandFlags) commandLine(command *cobra.Command, out *output, args []string) error {
	ctx := command.Context()
	chosen, err := f.choose(out, nil, false)
	if err != nil {
		return err
	}
	unfound, err := host.CheckCLIListed(ctx, chosen, args[0])
	if err != nil {
		return err
	}
	if !command.Flags().Changed("timeout") {
		// A CLI command runs for as long as it would on the host.
		f.options.Engine.Timeout = engine.NoTimeout
	}
	h, err := f.start(ctx, out, host.Options{Mode: registry.Discovery})
	if err != nil {
		return err
	}
	defer h.Close()
	code, err := h.RunCLI(ctx, host.CommandLine{
		Args: args, Stdin: command.InOrStdin(), Stdout: hiding{out.stdout, out.results}, Stderr: hiding{command.ErrOrStderr(), out.messages},
		IsHosts: slices.Contains(strings.Fields(hostCommands["openclaw"]), args[0]),
	})
	if unfound != nil && (err == nil || diag.From(err, "").Code != "unknown-command") {
		out.messages.Diagnostic(unfound)
	}
	if err == nil && code != 0 {
		return exitCode(code)
	}
	_, stray := h.Finish(ctx)
	return cmp.Or(err, stray)
}

// hiding passes on a command's own output byte for byte, apart from secrets.
type hiding struct {
	to      io.Writer
	secrets *terminal.Printer
}

func (h hiding) Write(data []byte) (int, error) {
	_, err := io.WriteString(h.to, h.secrets.Hidden(string(data)))
	return len(data), err
}
