package commands

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/compat"
	"openclaw/internal/diag"
	"openclaw/internal/release"
	"openclaw/internal/ui/terminal"
	"openclaw/internal/validate"
)

func compatCommand(out *output) *cobra.Command {
	var flags loadFlags
	var format formatFlag
	var asJSON bool
	command := &cobra.Command{
		Use:   "compat",
		Short: "Show which OpenClaw releases the plugin works on",
		Long: `Holds what the plugin's code needs against every known release, shows what breaks where, and gives
the range to declare. It needs no network. The exit code is 1 if package.json promises a release
that does not work, or if none works, and 2 if too little could be checked.`,
		Example: `  openclaw plugins compat
  openclaw plugins compat --root my-plugin --json
  openclaw plugins compat --format github`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			options, err := flags.projectOptions(out)
			if err != nil {
				return err
			}
			out.messages.InWorkflow = out.messages.InWorkflow || format == "github"
			result, err := validate.Compat(command.Context(), options)
			if err != nil {
				return err
			}
			return out.compatibility(result, asJSON, format)
		},
	}
	flags.addRoot(command, "the plugin's `folder`")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	format.add(command)
	flags.add(command)
	return command
}

func (o *output) compatibility(c *validate.Compatibility, asJSON bool, format formatFlag) (err error) {
	findings, omitted := compatFindings(c)
	summary := &validate.Result{PluginID: c.PluginID, Root: c.Root, Findings: findings}
	if !c.Failed() && c.Undecided() {
		summary.Needs = "Some releases are undecided, for the reasons in the warnings."
	}
	if asJSON {
		err = o.json(c)
	} else {
		if o.diagnostics(findings); omitted > 0 {
			o.messages.Linef("%d more things are missing in those releases; --json lists them.", omitted)
		}
		if format == "" {
			o.timeline(c)
		} else {
			err = o.validationReport(summary, format, false)
		}
	}
	switch {
	case err != nil:
		return err
	case c.Failed():
		return errReported
	case c.Undecided():
		return errNoVerdict
	}
	return nil
}

// maxObstacles bounds those that are shown, unless it takes more to explain every broken release.
const maxObstacles = 10

// compatFindings makes a note of each obstacle that does not fail the command.
func compatFindings(c *validate.Compatibility) (findings []*diag.Diagnostic, omitted int) {
	shown := slices.Concat(compat.Fewest(c.Obstacles, c.Promise.Releases), compat.Fewest(c.Obstacles, release.All()))
	room := maxObstacles - len(shown)
	for _, obstacle := range c.Obstacles {
		d := new(*obstacle.Diagnostic)
		switch {
		case d.Severity != diag.Error && !slices.ContainsFunc(obstacle.In, func(r release.Release) bool { return c.On(r).Works == nil }):
			continue
		case d.Severity != diag.Error || slices.Contains(shown, obstacle):
		case room <= 0:
			omitted++
			continue
		default:
			room--
		}
		if d.Severity == diag.Error && !slices.ContainsFunc(c.Promise.Releases, obstacle.Breaks) && (c.Range != nil || !c.Failed()) {
			d.Severity = diag.Info
		}
		findings = append(findings, d)
	}
	return append(findings, c.Diagnostics...), omitted
}

// timeline prints a line for each month, with a mark before each run of releases that have the same verdict.
func (o *output) timeline(c *validate.Compatibility) {
	for rest := c.Releases; len(rest) > 0; {
		month := rest[0].Version[:strings.LastIndexByte(rest[0].Version, '.')+1]
		format, args, previous := "%-8s", []any{strings.TrimSuffix(month, ".")}, ""
		for ; len(rest) > 0 && strings.HasPrefix(rest[0].Version, month); rest = rest[1:] {
			mark, style := "?", terminal.Yellow
			if rest[0].Passes() {
				mark, style = "✓", terminal.Green
			} else if rest[0].Fails() {
				mark, style = "✗", terminal.Red
			}
			text := strings.TrimPrefix(rest[0].Version, month)
			if mark != previous {
				text, previous = " "+mark+" "+text, mark
			}
			format, args = format+" %s", append(args, o.results.Paint(style, text))
		}
		o.results.Linef(format, args...)
	}
	o.results.Linef("✓ works, ✗ does not, ? undecided\n")
	working := release.Having(func(r release.Release) bool { return c.On(r).Passes() })
	if c.Range == nil {
		o.results.Linef("No release is known to work, so there is no range to declare.")
		return
	}
	o.results.Linef("%s works on %s.", c.PluginID, release.Describe(working))
	if c.Promise.Text == *c.Range {
		o.results.Linef("The declared range, %s, is the widest that is true.", *c.Range)
		return
	}
	if c.Declared != nil && !c.Failed() && !c.Undecided() {
		o.results.Linef("The declared range, %s, is true.", *c.Declared)
	}
	o.results.Linef(`The widest range for package.json is "openclaw": {"compat": {"pluginApi": "%s"}}.`, *c.Range)
}
