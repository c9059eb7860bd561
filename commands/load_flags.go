package commands

import (
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
)

// loadFlags are those of every command that loads plugins into the gateway.
type loadFlags struct {
	options                     project.Options
	pluginConfig, channelConfig string
}

func (f *loadFlags) add(command *cobra.Command) {
	addEngineFlags(command, &f.options.Engine)
	addTargetFlag(command, &f.options.Target)
	command.Flags().StringVar(&f.pluginConfig, "plugin-config", "", "the plugin's config, as `JSON` or @file")
	command.Flags().BoolVar(&f.options.Bundled, "bundled", false, "treat the plugin as shipped with OpenClaw, and so trusted")
}

func addTargetFlag(command *cobra.Command, target *string) {
	command.Flags().StringVar(target, "target", "", "the `version` of OpenClaw to follow (default: that of --sdk or the installed openclaw, or else the newest known)")
}

func (f *loadFlags) addRoot(command *cobra.Command, help string) {
	command.Flags().StringVar(&f.options.Root, "root", "", help+" (default: the working directory)")
	_ = command.MarkFlagDirname("root")
}

// projectOptions reads the config flags afresh.
func (f *loadFlags) projectOptions(out *output) (options project.Options, err error) {
	options = f.options
	options.Engine.Console, options.Engine.Announce, options.Hide = out.messages, out.announce, out.hide
	if options.Config, err = objectFlag("--plugin-config", f.pluginConfig); err == nil {
		options.Channels, err = objectFlag("--channel-config", f.channelConfig)
	}
	return options, err
}

// choose opens the plugin named by an id or a path. With no name it is all of the host's, or else the working directory.
func (f *loadFlags) choose(out *output, args []string, all bool) (*project.Project, error) {
	options, err := f.projectOptions(out)
	switch options.Progress = out.progress; {
	case err != nil:
		return nil, err
	case len(args) == 0 && all:
		return project.OfHost(options, "")
	case all:
		options.Root = args[0]
	case len(args) > 0:
		return project.Named(options, args[0])
	}
	return project.OpenLoadable(options)
}

// objectFlag reads JSON or @file as JSON5, the syntax of the host's own config. It gives nil for a flag that is not set.
func objectFlag(name, text string) (*jsonedit.Value, error) {
	if text == "" {
		return nil, nil
	}
	document, err := jsonedit.Parse(name, text, jsonedit.JSON5)
	if file, isFile := strings.CutPrefix(text, "@"); isFile {
		document, err = jsonedit.ReadFile(file, jsonedit.JSON5)
	}
	if err != nil {
		// The line may hold a secret, and nothing is known about it yet.
		problem := diag.From(err, "unreadable-file")
		if problem.LineText = ""; exists(text) {
			problem = problem.WithFix("To read the file, write %s @%s.", name, text)
		}
		return nil, problem
	}
	if document.Root.Kind() != jsonedit.Object {
		return nil, diag.Errorf("usage", "%s must be a JSON object, not of type %s", name, document.Root.Kind())
	}
	return document.Root, nil
}
