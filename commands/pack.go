package commands

import (
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/js/resolve"
	"openclaw/internal/pack"
	"openclaw/internal/ui/terminal"
)

func packCommand(out *output) *cobra.Command {
	var flags validateFlags
	var archive string
	command := &cobra.Command{
		Use:   "pack",
		Short: "Make an archive that OpenClaw installs offline",
		Long: `Validates the plugin, bundles its entries with their dependencies, and writes them to one archive with
the manifest, the skills and the data files that npm would pack. A plugin that cannot be bundled keeps
its files and takes its dependencies along. What .gitignore or .npmignore hides stays out. Nothing has
to be compiled first, and no file is overwritten.`,
		Example: `  openclaw plugins pack
  openclaw plugins pack --root plugins/weather --out weather-1.0.0.tgz --json`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			options, err := flags.projectOptions(out)
			if err != nil {
				return err
			}
			result, err := pack.Run(command.Context(), pack.Options{Options: options, Out: archive})
			if err != nil {
				return err
			}
			return out.packed(result, flags.json)
		},
	}
	set := command.Flags()
	flags.addRoot(command, "the plugin's `folder`")
	set.StringVar(&archive, "out", "", "the archive, a new .tgz or .tar.gz `file` (default: <id>.tgz in the root)")
	set.BoolVar(&flags.json, "json", false, "print JSON")
	flags.add(command)
	return command
}

// packed reports one archive. What goes to stdout is the host's.
func (o *output) packed(result *pack.Result, asJSON bool) error {
	o.diagnostics(result.Diagnostics)
	var failures []string
	for _, problem := range result.Diagnostics {
		if problem.Severity == diag.Error {
			failures = append(failures, problem.Message)
		}
	}
	switch {
	case result.Needs != "":
		reason := "Nothing was packed, because there is no verdict on the plugin. " + result.Needs
		if o.messages.Linef("%s", reason); asJSON {
			o.failureJSON(reason, result.Diagnostics...)
		}
		return errNoVerdict
	case failures != nil:
		o.messages.Linef("Nothing was packed.")
		if asJSON {
			o.failureJSON(strings.Join(failures, "\n"), result.Diagnostics...)
		}
		return errReported
	case asJSON:
		return o.json(result)
	}
	o.packedFiles(result.Files)
	o.results.Linef("Packed %s: %s", result.PluginID, result.Path)
	o.results.Linef("SHA256: %s", result.SHA256)
	if result.Activation == nil {
		o.messages.Linef("%s", o.messages.Paint(terminal.Dim, "Install it with `npx openclaw plugins install`."))
		return nil
	}
	o.results.Linef("Use plugin_activate_artifact with this path and digest to request activation approval.")
	o.messages.Linef("%s", o.messages.Paint(terminal.Dim, "Or install it yourself, with `npx openclaw plugins install`."))
	return nil
}

// packedFiles gives one line to each of the plugin's own files, and one to each package in node_modules.
func (o *output) packedFiles(files []pack.File) {
	var lines []pack.File
	for _, file := range files {
		if specifier, isInstalled := strings.CutPrefix(file.Path, "node_modules/"); isInstalled {
			name, _ := resolve.SplitSpecifier(specifier)
			file.Path = "node_modules/" + name + "/"
		}
		if last := len(lines) - 1; last >= 0 && lines[last].Path == file.Path {
			lines[last].Bytes += file.Bytes
		} else {
			lines = append(lines, file)
		}
	}
	for _, line := range lines {
		o.messages.Linef("%10d B  %s", line.Bytes, line.Path)
	}
}
