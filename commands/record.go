package commands

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/probe"
	"openclaw/internal/project"
	"openclaw/internal/ui/terminal"
)

// recordFlag adds a run to the plugin's cases.
type recordFlag struct {
	name, file string
}

func (f *recordFlag) add(command *cobra.Command) {
	command.Flags().StringVar(&f.name, "record", "", "add the run to "+probe.FileName+" as a case with this `name`, with its requests as mocks and its secrets left out")
}

// begin returns nil without the flag.
func (f *recordFlag) begin(out *output, options *project.Options) (recorder *probe.Recorder, err error) {
	if f.name == "" {
		return nil, nil
	}
	f.file = filepath.Join(options.Root, probe.FileName)
	recorder, err = probe.NewRecorder(f.file, f.name, out.secrets)
	options.Engine.HTTP = recorder.Hook
	return recorder, err
}

func (f *recordFlag) saved(out *output, notes []*diag.Diagnostic, err error) error {
	if out.diagnostics(notes); err == nil {
		out.messages.Linef("Recorded %q in %s. Read it before you commit it: it may hold personal data.", f.name, terminal.ShortPath(f.file))
	}
	return err
}
