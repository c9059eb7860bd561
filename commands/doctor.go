package commands

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/inspect"
	"openclaw/internal/program"
	"openclaw/internal/ui/terminal"
)

func doctorCommand(out *output) *cobra.Command {
	return healthCommand(out, &cobra.Command{
		Use:   "doctor [id|path]",
		Short: "Load the configured plugins and report what is wrong with them",
		Long: `Loads every enabled plugin of the OpenClaw config, or the one named, and reports failures, refused
registrations and compatibility signals. It fails if there is anything to report. It checks plugins only.`,
		Example: `  openclaw plugins doctor
  openclaw plugins doctor . --json`,
	}, true)
}

func statusCommand(out *output) *cobra.Command {
	var all bool
	command := healthCommand(out, &cobra.Command{
		Use:     "status",
		Short:   "List every plugin with its status, shape and compatibility signals",
		Long:    `Lists the plugins of the OpenClaw config. It does not contact a gateway, and a broken plugin does not fail it.`,
		Example: `  openclaw status --all`,
	}, false)
	command.Args = arguments(cobra.ExactArgs(0))
	command.Flags().BoolVar(&all, "all", false, "list disabled plugins too")
	return command
}

func healthCommand(out *output, command *cobra.Command, isDoctor bool) *cobra.Command {
	var flags loadFlags
	var asJSON bool
	command.Args = arguments(cobra.MaximumNArgs(1))
	command.RunE = func(command *cobra.Command, args []string) error {
		chosen, err := flags.choose(out, args, len(args) == 0)
		if err != nil {
			return err
		}
		health, err := inspect.Doctor(command.Context(), chosen)
		if err != nil {
			return err
		}
		if asJSON {
			err = out.json(health)
		} else {
			withDisabled, _ := command.Flags().GetBool("all")
			out.health(health, withDisabled, isDoctor)
		}
		if err == nil && isDoctor && !health.OK {
			return errReported
		}
		return err
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	flags.add(command)
	return command
}

func (o *output) health(health *inspect.Health, withDisabled, inDetail bool) {
	rows := []row{{dim("ID"), dim("Origin"), dim("Status"), dim("Shape"), dim("Signals")}}
	for _, plugin := range health.Plugins {
		if withDisabled || plugin.Status != "disabled" {
			rows = append(rows, row{plain(plugin.ID), plain(string(plugin.Origin)), statusCell(plugin.Status), plain(plugin.Shape), signalsCell(plugin)})
		}
	}
	if len(rows) > 1 {
		o.results.Table("", rows)
	} else {
		o.results.Linef("No plugins are enabled.")
	}
	o.section("Compatibility", noticeRows(health.Compatibility))
	if inDetail {
		o.findingsByPlugin(append(health.Diagnostics, health.SourceShadowing...))
		var stale []row
		for _, warning := range health.ConfigurationWarnings {
			stale = append(stale, row{plain(warning)})
		}
		o.section("Plugin configuration", stale)
	}
	switch {
	case health.OK:
		o.results.Linef("\nNo plugin problems found.")
	case !inDetail:
		o.results.Linef("\n%s", program.Hint("Some plugins have problems. `openclaw plugins doctor` shows them."))
	}
	o.diagnostics(health.NotChecked)
}

func signalsCell(plugin inspect.PluginHealth) terminal.Cell {
	if plugin.Status == "disabled" {
		return dim(plugin.Reason)
	}
	var codes []string
	var style terminal.Style
	for _, signal := range plugin.Signals {
		if codes = append(codes, signal.Code); signal.Severity != diag.Info {
			style = terminal.Yellow
		}
	}
	if plugin.Evidence != nil && plugin.Evidence.Grade == engine.Approximate {
		codes, style = append(codes, string(engine.Approximate)), terminal.Yellow
	}
	return terminal.Cell{Text: strings.Join(slices.Compact(codes), ", "), Style: style}
}
