package commands

import (
	"github.com/spf13/cobra"

	"openclaw/build"
	"openclaw/internal/ui/terminal"
)

func buildCommand(out *output) *cobra.Command {
	var options build.Options
	var watching bool
	var load loadFlags
	command := &cobra.Command{
		Use:   "build",
		Short: "Write the manifest from the plugin's code",
		Long: `Runs the plugin's entry and writes openclaw.plugin.json from what it defines. A tool or feature
plugin gets a generated manifest, and what that removes is listed. Any other gets the declarations and
settings that its manifest lacks, and loses nothing. The entry is listed in package.json if it is not yet.`,
		Example: `  openclaw plugins build
  openclaw plugins build --root plugins/weather --entry src/main.ts
  openclaw plugins build --check     # in CI: fail if the files are out of date
  openclaw plugins build --watch     # build on every save`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			var err error
			if options.Options, err = load.projectOptions(out); err != nil {
				return err
			}
			if !watching {
				result, err := build.Run(command.Context(), options)
				return out.built(result, err, options.Check)
			}
			return build.Watch(command.Context(), options, func(result *build.Result, err error) {
				_ = out.built(result, err, options.Check)
				out.messages.Linef("%s", out.messages.Paint(terminal.Dim, "Watching for changes. Press Ctrl-C to stop."))
			})
		},
	}
	flags := command.Flags()
	load.addRoot(command, "the plugin's `folder`")
	flags.StringVar(&load.options.Entry, "entry", "", "the entry `file`, relative to the root (default: the first of openclaw.extensions, or src/index.ts)")
	flags.BoolVar(&options.Check, "check", false, "write nothing; fail and show what differs if the files are out of date")
	flags.BoolVar(&watching, "watch", false, "build again whenever a file that the build read changes")
	load.add(command)
	return command
}

// built reports one build. The success messages are the host's.
func (o *output) built(result *build.Result, err error, checking bool) error {
	if err != nil {
		o.failure(err, false)
		o.diagnostics(result.Warnings)
		return errReported
	}
	o.diagnostics(result.Warnings)
	switch differences := result.Manifest.Diff + result.Package.Diff; {
	case differences == "":
		o.results.Linef("Plugin metadata is up to date.")
	case !checking:
		o.wrote("Wrote", result.Manifest)
		o.wrote("Updated", result.Package)
	default:
		o.messages.Linef("Generated plugin metadata is out of date. Run openclaw plugins build.")
		o.diff(differences)
		return errReported
	}
	return nil
}

// wrote reports a file if the build changed it, with what was removed from it.
func (o *output) wrote(verb string, file build.File) {
	if file.Diff == "" {
		return
	}
	o.results.Linef("%s %s", verb, terminal.ShortPath(file.Path))
	for _, name := range file.Removed {
		o.messages.Linef("  removed %s", name)
	}
}
