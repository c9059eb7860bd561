package commands

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/program"
	"openclaw/internal/ui/terminal"
	"openclaw/internal/ui/tui"
	"openclaw/scaffold"
)

func initCommand(out *output) *cobra.Command {
	options := scaffold.Options{Toolkit: program.Release()}
	var typeList strings.Builder
	var completions []string
	for _, t := range scaffold.Types() {
		fmt.Fprintf(&typeList, "\n  %-10s%s", t.Name, t.Purpose)
		completions = append(completions, cobra.CompletionWithDesc(t.Name, t.Purpose))
	}
	command := &cobra.Command{
		Use:   "init [id]",
		Short: "Start a new plugin",
		Long: `Makes a small working plugin in TypeScript, with its manifest, tests and CI workflow.
Without an id, on a terminal, it asks for what the flags do not say.

Types:` + typeList.String(),
		Example: `  openclaw plugins init
  openclaw plugins init units
  openclaw plugins init outbox --type channel --name "Team Outbox" --directory plugins/outbox`,
		Args:              arguments(cobra.MaximumNArgs(1)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) (err error) {
			if len(args) > 0 {
				options.ID = args[0]
			} else if in, screen := command.InOrStdin(), command.ErrOrStderr(); tui.Available(in, screen) {
				if options, err = askForPlugin(command.Context(), in, screen, options); err != nil {
					return err
				}
			}
			result, err := scaffold.Run(options)
			if err == nil {
				out.created(result, options.Type == "feature")
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Type, "type", "", "the `type` of plugin (default: tool)")
	flags.StringVar(&options.Name, "name", "", "the display `name` (default: from the id)")
	flags.StringVar(&options.Directory, "directory", "", "the `folder` to fill (default: named after the id)")
	flags.BoolVar(&options.Force, "force", false, "allow a folder that is not empty, and replace files of the same names")
	_ = command.MarkFlagDirname("directory")
	_ = command.RegisterFlagCompletionFunc("type", cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp))
	return command
}

// created prints the host's line as the result, and the next commands as a message.
func (o *output) created(result *scaffold.Result, buildsWithSDK bool) {
	folder := terminal.ShortPath(result.Root)
	o.results.Linef("Created %s", folder)
	for _, file := range result.Files {
		if file.Replaces {
			o.messages.Linef("  replaced %s", file.Path)
		}
	}
	o.messages.Linef("\nNext:")
	if folder != "." {
		o.messages.Linef("  cd %s", shellPath(folder))
	}
	steps := [][2]string{
		{"openclaw plugins inspect . --runtime", "see what it registers"},
		{"openclaw plugins build", "update the manifest after an edit"},
		{"openclaw plugins validate", "check that OpenClaw will load it"},
		{"npm install", "get the SDK's types, for your editor"},
		{"npm test", "run its tests"},
		{"openclaw plugins pack", "make an archive to install"},
	}
	width := len(program.Hint(steps[0][0]))
	if buildsWithSDK {
		steps = slices.Concat([][2]string{{"npm install", "get the SDK, with which the page is compiled"}}, steps[:3], steps[4:])
	}
	for _, step := range steps {
		o.messages.Linef("  %-*s  %s", width, program.Hint(step[0]), o.messages.Paint(terminal.Dim, "# "+step[1]))
	}
}

// shellPath writes a path so that it can be pasted as one argument of a command.
func shellPath(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "." + string(filepath.Separator) + path
	}
	switch {
	case regexp.MustCompile(`^[\w./-]+$`).MatchString(filepath.ToSlash(path)):
		return path
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
