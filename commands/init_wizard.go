package commands

import (
	"context"
	"io"

	"openclaw/internal/ui/terminal"
	"openclaw/internal/ui/tui"
	"openclaw/scaffold"
)

// askForPlugin completes the options by asking for what the flags left out.
func askForPlugin(ctx context.Context, in io.Reader, screen io.Writer, options scaffold.Options) (scaffold.Options, error) {
	if err := checkFlags(options); err != nil {
		return options, err
	}
	rehearse := func() (*scaffold.Result, error) {
		trial := options
		trial.DryRun = true
		return scaffold.Run(trial)
	}
	wizard := tui.Wizard{Title: "New OpenClaw plugin"}
	if options.Type == "" {
		question := tui.Question{Label: "Type", Help: "What will the plugin add to OpenClaw?", Answer: &options.Type}
		for _, t := range scaffold.Types() {
			question.Choices = append(question.Choices, tui.Choice{Value: t.Name, Summary: t.Purpose, Detail: "You start with " + t.Example + "."})
		}
		wizard.Questions = append(wizard.Questions, question)
	}
	wizard.Questions = append(wizard.Questions, tui.Question{
		Label: "Id", Help: "Names the plugin in OpenClaw's config, as in my-plugin.", Answer: &options.ID,
		Check: func() error { return scaffold.CheckID(options.ID) },
	})
	if options.Name == "" {
		wizard.Questions = append(wizard.Questions, tui.Question{
			Label: "Name", Help: "What people see in lists of plugins.", Answer: &options.Name,
			Default: func() string { return scaffold.DefaultName(options.ID) },
		})
	}
	if options.Directory == "" {
		wizard.Questions = append(wizard.Questions, tui.Question{
			Label: "Folder", Help: "Where the files go.", Answer: &options.Directory,
			Default: func() string { return options.ID },
			Check:   func() error { _, err := rehearse(); return err },
		})
	}
	wizard.Preview = func() (tui.Preview, error) {
		result, err := rehearse()
		if err != nil {
			return tui.Preview{}, err
		}
		preview := tui.Preview{Folder: terminal.ShortPath(result.Root)}
		for _, file := range result.Files {
			preview.Files = append(preview.Files, tui.File(file))
		}
		return preview, nil
	}
	err := wizard.Run(ctx, in, screen)
	return options, err
}

// checkFlags refuses, before any question, the flags that no answer could put right.
func checkFlags(options scaffold.Options) error {
	options.ID, options.DryRun = "any-id", true
	options.Force = options.Force || options.Directory == ""
	_, err := scaffold.Run(options)
	return err
}
