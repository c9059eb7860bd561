package commands

import (
	"context"

	"github.com/spf13/cobra"

	"openclaw/internal/host"
)

// runFlags are those of every command that keeps a plugin running.
type runFlags struct {
	loadFlags
	stateDir string
}

func (f *runFlags) add(command *cobra.Command) {
	f.addRoot(command, "the plugin's `folder`, or a folder of plugins")
	f.addAllButRoot(command)
}

func (f *runFlags) addAllButRoot(command *cobra.Command) {
	command.Flags().BoolVar(&f.options.AllowConversation, "allow-conversation", false, "grant the hooks that see the conversation, as an operator does with hooks.allowConversationAccess")
	f.addStateDir(command)
	f.loadFlags.add(command)
}

func (f *runFlags) addStateDir(command *cobra.Command) {
	command.Flags().StringVar(&f.stateDir, "state-dir", "", "`folder` in which the plugin's state lasts between runs (default: a temporary one)")
	_ = command.MarkFlagDirname("state-dir")
}

// start runs the plugins at --root, and prints what the host would log. It fails if none of them loads.
func (f *runFlags) start(ctx context.Context, out *output, options host.Options) (*host.Host, error) {
	chosen, err := f.choose(out, nil, false)
	if err != nil {
		return nil, err
	}
	out.diagnostics(chosen.Snapshot.NotBuilt())
	options.StateDir, options.Report, options.Log = f.stateDir, out.messages.Diagnostic, out.log
	h, err := host.Start(ctx, chosen, options)
	if err != nil {
		return nil, err
	}
	problems, err := h.LoadProblems()
	if out.diagnostics(problems); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}
