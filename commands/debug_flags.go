package commands

import (
	"github.com/spf13/cobra"
)

// addDebugFlags adds the flags that show what a running plugin does. It wraps the command's RunE.
func (f *runFlags) addDebugFlags(command *cobra.Command, out *output) {
	options, run := &f.options.Engine, command.RunE
	command.Flags().BoolVar(&options.Verbose, "verbose", false, "show the plugin's debug logs and HTTP requests")
	command.RunE = func(command *cobra.Command, args []string) error {
		out.verbose = options.Verbose
		return run(command, args)
	}
}
