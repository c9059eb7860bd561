// Package commands is the command line: flags in, one call, and the result rendered.
package commands

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/program"
	"openclaw/internal/release"
)

// errNoVerdict ends a command that found no error, and has said why it could not check enough to pass.
const errNoVerdict exitCode = 2

// Options are the process's arguments and streams.
type Options struct {
	// Program is the process's first argument, whose last part names us in help and hints.
	Program string
	// Args leaves out the program's name.
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Run runs one command and returns the exit code.
func Run(options Options) int {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)
	out := newOutput(options)
	root := rootCommand(out)
	useName(root, program.NameOf(options.Program))
	root.SetArgs(append([]string{}, options.Args...))
	root.SetIn(options.Stdin)
	root.SetOut(options.Stdout)
	root.SetErr(options.Stderr)
	if err := untilInterrupted(signals, windDownTime, root.ExecuteContext); err != nil {
		if code, isKept := errors.AsType[exitCode](err); isKept {
			return int(code)
		}
		// The flag is looked for by hand, since parsing the flags may be what failed.
		out.failure(err, slices.ContainsFunc(options.Args, asksForJSON))
		return 1
	}
	return 0
}

func asksForJSON(arg string) bool {
	text, hasValue := strings.CutPrefix(arg, "--json=")
	wanted, _ := strconv.ParseBool(text)
	return arg == "--json" || hasValue && wanted
}

func rootCommand(out *output) *cobra.Command {
	root := group(program.DefaultName, "A fast toolkit for people who write OpenClaw plugins",
		group("plugins", "Start, build, check, run and pack plugins",
			chatCommand(out), callCommand(out), hookCommand(out), runCommand(out), devCommand(out), testCommand(out),
			initCommand(out), packCommand(out),
			buildCommand(out), validateCommand(out), compatCommand(out), inspectCommand(out), listCommand(out), planCommand(out), doctorCommand(out),
		),
		doctorCommand(out), statusCommand(out), gatewayCommand(out),
	)
	root.Example = `  openclaw plugins init
  openclaw plugins build --watch
  openclaw plugins inspect . --runtime`
	root.Version = program.Version() + " (for OpenClaw " + release.Latest().Version() + ")"
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.AddCommand(surfaceCommand(out))
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error { return usageError(command, "%s", err) })
	return root
}

// group has Args and RunE because cobra otherwise answers a mistyped subcommand with help and exit code 0.
func group(name, summary string, members ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use:                        name,
		Short:                      summary,
		Args:                       refuseUnknownCommand,
		RunE:                       func(command *cobra.Command, _ []string) error { return command.Help() },
		SuggestionsMinimumDistance: 2,
	}
	// The flags after a mistyped name belong to the command that was meant.
	command.Flags().SetInterspersed(false)
	command.AddCommand(members...)
	return command
}

func refuseUnknownCommand(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if err := refuseHostCommand(command, args[0]); err != nil {
		return err
	}
	problem := usageError(command, "unknown command %q for %q", args[0], command.CommandPath())
	if meant := suggestions(command, args[0]); len(meant) > 0 {
		return problem.WithFix("Did you mean %s?", strings.Join(meant, " or "))
	}
	return problem
}

// suggestions also looks one level down, for `openclaw build`.
func suggestions(command *cobra.Command, typed string) (meant []string) {
	for _, parent := range append([]*cobra.Command{command}, command.Commands()...) {
		for _, name := range parent.SuggestionsFor(typed) {
			meant = append(meant, "`"+parent.CommandPath()+" "+name+"`")
		}
	}
	return meant
}

func usageError(command *cobra.Command, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf("usage", format, args...).WithFix("See `%s --help`.", command.CommandPath())
}

// arguments words a wrong number of arguments, and flags that exclude each other, as misuse.
func arguments(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if err := check(command, args); err != nil {
			problem := usageError(command, "%s", err)
			if len(args) > 0 && check(command, args[1:]) == nil && command.Flags().Lookup("root") != nil {
				return problem.WithFix("To name the plugin's folder, write --root. %s", problem.Fix)
			}
			return problem
		}
		if err := command.ValidateFlagGroups(); err != nil {
			return usageError(command, "%s", err)
		}
		return nil
	}
}
