package commands

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/host/registry"
	"openclaw/internal/inspect"
	"openclaw/internal/project"
)

const allModes = "all"

type inspectFlags struct {
	loadFlags
	all, runtime, json bool
	mode               string
}

func inspectCommand(out *output) *cobra.Command {
	var flags inspectFlags
	command := &cobra.Command{
		Use:     "inspect [id|path]",
		Aliases: []string{"info"},
		Short:   "Show a plugin's shape and what it registers",
		Long: `Shows what a plugin's manifest declares. With --runtime or --mode it also loads the plugin
and shows what it really registers. A path needs no OpenClaw config; an id is looked up in it.`,
		Example: `  openclaw plugins inspect .
  openclaw plugins inspect . --runtime --plugin-config '{"apiKey":"sk-example"}'
  openclaw plugins inspect . --mode all     # the six registration modes side by side
  openclaw plugins inspect --all --json`,
		Args: arguments(cobra.MaximumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			if flags.mode != "" && !slices.Contains(modeChoices(), flags.mode) {
				return usageError(command, "unknown mode %q", flags.mode).WithFix("Choose one of %s.", strings.Join(modeChoices(), ", "))
			}
			chosen, err := flags.choose(out, args, flags.all)
			if err != nil {
				return err
			}
			out.diagnostics(chosen.Snapshot.Diagnostics())
			return flags.run(command.Context(), out, chosen)
		},
	}
	command.Flags().BoolVar(&flags.all, "all", false, "inspect every plugin of the OpenClaw config, or every plugin at the path")
	command.Flags().BoolVar(&flags.runtime, "runtime", false, "load the plugin, as OpenClaw's own inspect does and in full mode")
	command.Flags().StringVar(&flags.mode, "mode", "", "load the plugin in one registration `mode`, or in all")
	command.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	_ = command.RegisterFlagCompletionFunc("mode", cobra.FixedCompletions(modeChoices(), cobra.ShellCompDirectiveNoFileComp))
	flags.add(command)
	return command
}

func modeChoices() (choices []string) {
	for _, mode := range registry.Modes {
		choices = append(choices, string(mode))
	}
	return append(choices, allModes)
}

func (f *inspectFlags) run(ctx context.Context, out *output, chosen *project.Project) error {
	if f.mode == allModes {
		reports, err := inspect.InModes(ctx, chosen, registry.Modes...)
		if err != nil {
			return err
		}
		return show(f, out, reports, out.modeMatrix)
	}
	reports, err := f.reports(ctx, chosen)
	if err != nil {
		return err
	}
	if f.all && !f.json {
		out.inspectionTable(reports)
		return nil
	}
	return show(f, out, reports, out.inspection)
}

func (f *inspectFlags) reports(ctx context.Context, chosen *project.Project) ([]*inspect.Report, error) {
	switch {
	case f.mode != "":
		byMode, err := inspect.InModes(ctx, chosen, registry.Mode(f.mode))
		return slices.Concat(byMode...), err
	case f.runtime:
		return inspect.Runtime(ctx, chosen)
	}
	return inspect.Declared(chosen.Snapshot, chosen.Plugins...), nil
}

// show prints a list as JSON for --all and for a path with several plugins, and else the one report.
func show[Report any](flags *inspectFlags, out *output, reports []Report, view func(Report)) error {
	switch {
	case flags.json && len(reports) == 1 && !flags.all:
		return out.json(reports[0])
	case flags.json:
		return out.json(append([]Report{}, reports...))
	}
	for i, report := range reports {
		if i > 0 {
			out.results.Linef("")
		}
		view(report)
	}
	return nil
}

func (o *output) progress(done, total int) {
	if done < total {
		o.messages.Status(fmt.Sprintf("Loading plugins: %d of %d", done, total))
	} else {
		o.messages.Status("")
	}
}
