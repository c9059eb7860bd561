package commands

import (
	"github.com/spf13/cobra"

	"openclaw/internal/validate"
)

type validateFlags struct {
	loadFlags
	options validate.Options
	json    bool
	format  formatFlag
	fix     bool
}

func validateCommand(out *output) *cobra.Command {
	var flags validateFlags
	command := &cobra.Command{
		Use:   "validate",
		Short: "Check that OpenClaw will load and start the plugin",
		Long: `Reads the plugin's files, loads it in every mode that OpenClaw would use, and reports all that is
wrong in one run. An error means that OpenClaw would refuse the plugin, drop something that it
registers, or never start it. The exit code is 1 for an error, and 2 if too little could be
checked to give a verdict.`,
		Example: `  openclaw plugins validate
  openclaw plugins validate --root plugins --strict     # a folder of plugins; warnings fail too
  openclaw plugins validate --plugin-config '{"apiKey":"test"}' --json`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			options, err := flags.validateOptions(out)
			if err != nil {
				return err
			}
			result, err := flags.run(command.Context(), out, options)
			if err != nil {
				return err
			}
			return flags.report(out, result)
		},
	}
	set := command.Flags()
	set.StringVar(&flags.options.Root, "root", "", "the plugin's `folder`, or a folder of plugins (default: the working directory)")
	set.StringVar(&flags.options.Entry, "entry", "", "the entry `file`, relative to the root (default: those of openclaw.extensions)")
	set.BoolVar(&flags.options.Publish, "publish", false, "check the package as npm would pack it and OpenClaw would install it")
	set.BoolVar(&flags.options.Strict, "strict", false, "fail on warnings too")
	set.BoolVar(&flags.fix, "fix", false, "apply the remedies that are certain, show the diff and check again")
	set.BoolVar(&flags.json, "json", false, "print JSON")
	_ = command.MarkFlagDirname("root")
	flags.format.add(command)
	flags.add(command)
	return command
}

func (f *validateFlags) validateOptions(out *output) (options validate.Options, err error) {
	options = f.options
	options.Bundled, options.Engine, options.Hide = f.bundled, f.engine, out.hide
	options.Engine.Console = out.messages
	out.messages.InWorkflow = out.messages.InWorkflow || f.format == "github"
	options.Config, err = f.config()
	return options, err
}

func (f *validateFlags) report(out *output, result *validate.Result) error {
	shown := out.validationFindings(result.Diagnostics())
	var err error
	switch {
	case f.json:
		err = out.json(result)
	case f.format != "":
		err = out.validationReport(result, f.format, f.options.Strict)
	}
	if !f.json && f.format == "" || result.Needs != "" {
		out.verdict(result, shown)
	}
	switch {
	case err != nil || result.Valid:
		return err
	case result.Needs != "":
		return errNoVerdict
	}
	return errReported
}
