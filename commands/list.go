package commands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
	"openclaw/internal/ui/terminal"
)

func listCommand(out *output) *cobra.Command {
	options := project.Options{Engine: engine.Options{Announce: out.announce}}
	var asJSON, enabledOnly, verbose bool
	command := &cobra.Command{
		Use:   "list",
		Short: "List the plugins that the host finds",
		Long: `Reads the host's config and looks for plugins where the host does: in plugins.load.paths, the
workspace, the bundled set and the installed ones. No plugin's code runs.`,
		Example: `  openclaw plugins list
  openclaw plugins list --enabled --verbose
  openclaw plugins list --sdk node_modules/openclaw --json`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			host, err := project.OfHost(options, "")
			if err != nil {
				return err
			}
			snapshot := host.Snapshot
			listings, findings := snapshot.List()
			if enabledOnly {
				listings = slices.DeleteFunc(listings, func(l discover.Listing) bool { return !l.Record.Get("enabled").IsTrue() })
			}
			if asJSON {
				return out.listJSON(snapshot, listings, findings)
			}
			out.list(listings, verbose)
			out.hostFindings(findings, snapshot.Notes())
			return nil
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	command.Flags().BoolVar(&enabledOnly, "enabled", false, "list only enabled plugins")
	command.Flags().BoolVar(&verbose, "verbose", false, "show each plugin's details")
	addHostFlags(command, &options)
	return command
}

// addHostFlags adds --sdk and --target to a command that reads the host's plugins and runs none.
func addHostFlags(command *cobra.Command, options *project.Options) {
	addTargetFlag(command, &options.Target)
	command.Flags().StringVar(&options.Engine.SDK, "sdk", "", "`folder` of the openclaw package whose bundled plugins count (default: the one on PATH)")
	_ = command.MarkFlagDirname("sdk")
}

func (o *output) listJSON(snapshot *discover.Snapshot, listings []discover.Listing, findings []*diag.Diagnostic) error {
	type registry struct {
		Source      string        `json:"source"`
		Diagnostics diag.HostList `json:"diagnostics"`
	}
	report := struct {
		WorkspaceDir   string            `json:"workspaceDir,omitempty"`
		WorkspaceScope string            `json:"workspaceScope"`
		Registry       registry          `json:"registry"`
		Plugins        []*jsonedit.Value `json:"plugins"`
		Diagnostics    diag.HostList     `json:"diagnostics"`
	}{snapshot.WorkspaceDir(), "selected", registry{"derived", snapshot.Notes()}, []*jsonedit.Value{}, findings}
	if report.WorkspaceDir == "" {
		report.WorkspaceScope = "omitted"
	}
	for _, listing := range listings {
		report.Plugins = append(report.Plugins, listing.Record)
	}
	return o.json(report)
}

// hostFindings prints each under its plugin's id, which the host's messages often leave out.
func (o *output) hostFindings(findings, notes []*diag.Diagnostic) {
	for _, finding := range findings {
		problem := *finding
		if finding.PluginID != "" {
			problem.Message = finding.PluginID + ": " + problem.Message
		}
		o.messages.Diagnostic(&problem)
	}
	o.diagnostics(notes)
}

func (o *output) list(listings []discover.Listing, verbose bool) {
	if len(listings) == 0 {
		o.results.Linef("No plugins found.")
		return
	}
	var enabled, idWidth, versionWidth int
	for _, l := range listings {
		if l.Record.Get("enabled").IsTrue() {
			enabled++
		}
		idWidth, versionWidth = max(idWidth, len(l.Plugin.ID)), max(versionWidth, len(l.Record.Get("version").Text()))
	}
	o.results.Linef("%s (%d/%d enabled)", o.results.Paint(terminal.Bold, "Plugins"), enabled, len(listings))
	for _, l := range listings {
		p := l.Plugin
		status, style := listedStatus(l.Record)
		o.results.Linef("  %-*s  %s  %-9s  %-*s  %s", idWidth, p.ID, o.results.Paint(style, fmt.Sprintf("%-8s", status)), string(p.Origin),
			versionWidth, l.Record.Get("version").Text(), o.results.Paint(terminal.Dim, listedReason(l)))
		if verbose {
			o.listDetails(l)
		}
	}
}

func listedStatus(record *jsonedit.Value) (string, terminal.Style) {
	switch record.Get("status").Text() {
	case "loaded":
		return "enabled", terminal.Green
	case "error":
		return "error", terminal.Red
	}
	return "disabled", terminal.Yellow
}

// listedReason also says where loading will overrule the list, which like the host's shows the config as written.
func listedReason(l discover.Listing) string {
	activation := l.Plugin.Activation
	switch listed := l.Record.Get("enabled").IsTrue(); {
	case listed && !activation.Enabled:
		return "but will not load: " + activation.Reason
	case !listed && activation.Enabled:
		return "but will load: " + activation.Reason
	}
	return cmp.Or(activation.Reason, "enabled by default")
}

func (o *output) listDetails(l discover.Listing) {
	p := l.Plugin
	var format string
	if p.BundleFormat != "" {
		format = p.BundleFormat + " (" + strings.Join(p.BundleCapabilities(), ", ") + ")"
	}
	for _, detail := range [][2]string{
		{"name", p.Name}, {"about", p.Description}, {"source", terminal.ShortPath(p.Source)}, {"bundle", format},
		{"kind", strings.Join(p.Kinds, ", ")}, {"channels", strings.Join(p.Channels, ", ")}, {"providers", strings.Join(p.Providers, ", ")},
		{"tools", strings.Join(p.Contracts["tools"], ", ")}, {"error", l.Record.Get("error").Text()},
	} {
		if detail[1] != "" {
			o.results.Linef("      %-10s %s", detail[0]+":", detail[1])
		}
	}
}
