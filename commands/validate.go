package commands

import (
	"github.com/spf13/cobra"

	"openclaw/internal/validate"
)

type validateFlags struct {
	loadFlags
	format            formatFlag
	json, strict, fix bool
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
			options, err := flags.projectOptions(out)
			if err != nil {
				return err
			}
			out.messages.InWorkflow = out.messages.InWorkflow || flags.format == "github"
			result, err := flags.run(command.Context(), out, options)
			if err != nil {
				return err
			}
			return flags.report(out, result)
		},
	}
	set := command.Flags()
	flags.addRoot(command, "the plugin's `folder`, or a folder of plugins")
	set.StringVar(&flags.options.Entry, "entry", "", "the entry `file`, relative to the root (default: those of openclaw.extensions)")
	set.BoolVar(&flags.options.Publish, "publish", false, "check the package as npm would pack it and OpenClaw would install it")
	set.BoolVar(&flags.strict, "strict", false, "fail on warnings too")
	set.BoolVar(&flags.fix, "fix", false, "apply the remedies that are certain, show the diff and check again")
	set.BoolVar(&flags.json, "json", false, "print JSON")
	flags.format.add(command)
	flags.add(command)
	return command
}

func (f *validateFlags) report(out *output, result *validate.Result) error {
	shown := out.validationFindings(result.Findings)
	var err error
	switch {
	case f.json:
		err = out.json(result)
	case f.format != "":
		err = out.validationReport(result, f.format, f.strict)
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
