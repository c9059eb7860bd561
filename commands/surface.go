package commands

import (
	"os"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/surface"
)

// budgetFlags gives each flag its budget's key and what it limits.
var budgetFlags = [][3]string{
	{"max-entrypoints", "entrypoints", "the `number` of public entry points"},
	{"max-exports", "exports", "the `number` of public exports"},
	{"max-function-exports", "functionExports", "the `number` of public callable exports"},
	{"max-deprecated-exports", "deprecatedExports", "the `number` of public deprecated exports"},
	{"max-deprecated-exports-by-entrypoint", "deprecatedExportsByEntrypoint", "each entry point's deprecated exports, as a `JSON` object"},
	{"max-wildcard-reexports", "wildcardReexports", "the `number` of public wildcard re-exports"},
}

func surfaceCommand(out *output) *cobra.Command {
	options := surface.Options{LookupEnv: os.LookupEnv, Budgets: map[string]string{}}
	var asJSON bool
	command := &cobra.Command{
		Use:   "plugin-sdk:surface",
		Short: "Audit the SDK's exports, compare two releases, or check a plugin's imports",
		Long: `Reads what the plugin SDK exports, and runs no code. An SDK is OpenClaw's source tree, an installed
openclaw package, a .tgz file, or openclaw@VERSION, which your npm fetches.`,
		Example: `  openclaw plugin-sdk:surface --plugin . --check       # does this plugin import only what exists?
  openclaw plugin-sdk:surface --plugin . --root openclaw@latest --diff openclaw@2026.7.1
  openclaw plugin-sdk:surface --root openclaw@2026.9.6 --diff openclaw@2026.7.1
  openclaw plugin-sdk:surface --write-baseline sdk-surface.txt   # in the source tree
  openclaw plugin-sdk:surface --check --baseline sdk-surface.txt`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := completeSurfaceOptions(command, &options); err != nil {
				return err
			}
			result, err := surface.Run(command.Context(), options)
			if err != nil {
				return err
			}
			if asJSON {
				err = out.json(result)
			}
			out.surface(result, options, asJSON)
			if err == nil && (result.InputUnreadable || options.Check && diag.HasErrors(result.Diagnostics)) {
				return errReported
			}
			return err
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&options.Root, "root", "", "the `SDK` (default: the working directory; with --plugin, the installed openclaw or else the built-in catalog)")
	flags.StringVar(&options.Diff, "diff", "", "show what changed since this older `SDK`")
	flags.StringVar(&options.Plugin, "plugin", "", "check the imports of the plugin in this `folder`")
	flags.BoolVar(&options.Check, "check", false, "fail on an error, a removal, a budget that is exceeded or a change from the baseline")
	flags.BoolVar(&asJSON, "json", false, "print the result as JSON")
	flags.StringVar(&options.Settings, "settings", "", "the settings `file` (default: plugin-sdk-surface.json in the root)")
	flags.StringVar(&options.Baseline, "baseline", "", "the baseline `file` that --check compares with")
	flags.StringVar(&options.WriteBaseline, "write-baseline", "", "write the baseline to this `file`")
	for _, budget := range budgetFlags {
		flags.String(budget[0], "", "with --check, limit "+budget[2])
	}
	_ = command.MarkFlagDirname("plugin")
	return command
}

// completeSurfaceOptions gathers the budgets, and refuses a flag that would have no effect.
func completeSurfaceOptions(command *cobra.Command, options *surface.Options) error {
	flags := command.Flags()
	for _, name := range []string{"root", "diff", "plugin", "settings", "baseline", "write-baseline"} {
		// An unset shell variable must not turn one job into another.
		if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
			return usageError(command, "--%s needs a value", name)
		}
	}
	auditOnly := []string{"settings", "baseline", "write-baseline"}
	for _, budget := range budgetFlags {
		if auditOnly = append(auditOnly, budget[0]); flags.Changed(budget[0]) {
			options.Budgets[budget[1]] = flags.Lookup(budget[0]).Value.String()
		}
	}
	for _, name := range auditOnly {
		if flags.Changed(name) && options.Diff+options.Plugin != "" {
			return usageError(command, "--%s is for an audit, and does not go with --diff or --plugin", name)
		}
	}
	switch {
	case options.Check && options.WriteBaseline != "":
		return usageError(command, "--check writes nothing, and does not go with --write-baseline")
	case !options.Check && options.Baseline != "":
		return usageError(command, "--baseline needs --check; to write a baseline, use --write-baseline")
	}
	return nil
}
