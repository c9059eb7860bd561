package commands

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/probe"
	"openclaw/internal/ui/report"
	"openclaw/internal/ui/terminal"
)

type testFlags struct {
	runFlags
	cases, format, filter     string
	providers, json, watching bool
}

func testCommand(out *output) *cobra.Command {
	var flags testFlags
	command := &cobra.Command{
		Use:   "test",
		Short: "Test the plugin's hooks, services and channels, and run your own cases",
		Long: `Loads the plugin and plays OpenClaw's side of each contract: services, hooks, channels, memory, catalogs
and more. No test needs to be written. Your own cases, and inputs for the probes, go in ` + probe.FileName + `.
Probes reach no network and change only a scratch folder. Your cases have real access unless they mock
requests, and so have the probes that --probe-providers or inputs.channelTarget turns on.
The exit code is 2 if every probe was skipped, or one of your cases could not run.`,
		Example: `  openclaw plugins test
  openclaw plugins test --filter webhook --watch
  openclaw plugins test --probe-providers --format junit > results.xml`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if flags.format != "" && flags.format != "junit" {
				return usageError(command, "unknown format %q: the only one is junit", flags.format)
			}
			if flags.watching {
				return flags.watch(command.Context(), out)
			}
			return flags.run(command.Context(), out)
		},
	}
	command.Flags().StringVar(&flags.cases, "cases", "", "`file` of your own cases (default: "+probe.FileName+" in the plugin's folder)")
	command.Flags().StringVar(&flags.filter, "filter", "", "run only the cases and probes with this `text` in their name")
	command.Flags().BoolVar(&flags.watching, "watch", false, "test again whenever the plugin or its cases change")
	command.Flags().BoolVar(&flags.providers, "probe-providers", false, "also probe providers and resolvers, with real access, which may spend money")
	command.Flags().BoolVar(&flags.json, "json", false, "print the outcomes as JSON")
	command.Flags().StringVar(&flags.format, "format", "", "print a report for CI: junit")
	command.MarkFlagsMutuallyExclusive("format", "json")
	command.MarkFlagsMutuallyExclusive("format", "watch")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"junit"}, cobra.ShellCompDirectiveNoFileComp))
	flags.add(command)
	flags.addDebugFlags(command, out)
	flags.addCoverageFlag(command)
	// Every handler is probed, whatever an operator would have to grant.
	flags.options.AllowConversation = true
	_ = command.Flags().MarkHidden("allow-conversation")
	return command
}

func (f *testFlags) casesFile() string {
	return cmp.Or(f.cases, filepath.Join(f.options.Root, probe.FileName))
}

func (f *testFlags) run(ctx context.Context, out *output) (err error) {
	options := probe.Options{Providers: f.providers, Filter: f.filter}
	if file := f.casesFile(); f.cases != "" || exists(file) {
		if options.Cases, err = probe.ReadCases(file); err != nil {
			return err
		}
	}
	if config := options.Cases.Config(); config != nil && f.pluginConfig == "" {
		f.pluginConfig = config.String()
	}
	f.options.Engine.Env = options.Cases.Env()
	chosen, err := f.choose(out, nil, false)
	if err != nil {
		return err
	}
	out.diagnostics(chosen.Snapshot.NotBuilt())
	options.Project, options.StateDir = chosen, f.stateDir
	summary := out.messages
	if !f.json && f.format == "" {
		options.Done, summary = out.outcome, out.results
	}
	result, err := probe.Run(ctx, options)
	if err != nil {
		return err
	}
	if f.json {
		err = out.json(result)
	} else if f.format != "" {
		err = report.WriteJUnit(out.stdout, out.suite(chosen.Plugins[0].ID, result))
	}
	summary.Linef("%s", summarize(result))
	err = cmp.Or(err, f.reportCoverage(summary))
	switch {
	case err != nil || result.Passed:
		return err
	case result.Undecided():
		return errNoVerdict
	}
	return errReported
}

var outcomeStyles = map[probe.Status]terminal.Style{probe.Pass: terminal.Green, probe.Fail: terminal.Red, probe.Skipped: terminal.Yellow}

func (o *output) outcome(outcome *probe.Outcome) {
	to := o.results
	to.Linef("%s %s: %s", to.Paint(outcomeStyles[outcome.Status], fmt.Sprintf("%-7s", outcome.Status)), to.Paint(terminal.Bold, titleOf(outcome)),
		strings.ReplaceAll(outcome.Message, "\n", "\n        "))
	if outcome.Status != probe.Fail {
		return
	}
	if at := outcome.Position; at.File != "" {
		at.File = terminal.ShortPath(at.File)
		to.Linef("        at %s", at.Where())
	}
	to.Trace("        ", outcome.Trace, outcome.Position)
	for line := range strings.Lines(to.Hidden(outcome.Diff)) {
		to.Linef("        %s", to.Paint(diffStyles[line[0]], strings.TrimSuffix(line, "\n")))
	}
	for _, call := range outcome.Calls {
		to.Linef("        %s", to.Paint(terminal.Dim, call))
	}
}

func titleOf(outcome *probe.Outcome) string {
	if strings.HasSuffix(outcome.Name, " "+outcome.Subject) || outcome.Subject == "" {
		return outcome.Name
	}
	return outcome.Name + " (" + outcome.Subject + ")"
}

func summarize(result *probe.Result) string {
	if result.AllSkipped() {
		var needs []string
		for _, outcome := range result.Probes {
			if outcome.Needs != "" && !slices.Contains(needs, outcome.Needs) {
				needs = append(needs, outcome.Needs)
			}
		}
		needs = append(needs, "add a case, which has real access, to "+probe.FileName)
		return fmt.Sprintf("No verdict: every probe was skipped (%d). To get one, %s.", len(result.Probes), strings.Join(needs, ", or "))
	}
	counts := fmt.Sprintf("%d passed, %d failed, %d skipped.", result.Count(probe.Pass), result.Count(probe.Fail), result.Count(probe.Skipped))
	if skipped := result.SkippedCases(); result.Undecided() {
		return fmt.Sprintf("%s No verdict: %d of your cases could not run. To get one, %s.", counts, len(skipped), skipped[0].Needs)
	}
	return counts
}

func (o *output) suite(name string, result *probe.Result) report.Suite {
	statuses := map[probe.Status]report.Status{probe.Pass: report.Passed, probe.Fail: report.Failed, probe.Skipped: report.Skipped}
	suite := report.Suite{Name: name}
	for _, outcome := range result.Probes {
		trace := o.traceText(outcome.Trace, outcome.Position)
		suite.Cases = append(suite.Cases, report.Case{
			Name: o.results.Hidden(titleOf(outcome)), Status: statuses[outcome.Status], File: terminal.ShortPath(outcome.File), Line: outcome.Line,
			Message: o.results.Hidden(outcome.Message), Details: o.results.Hidden(strings.TrimSpace(trace + outcome.Diff + "\n" + strings.Join(outcome.Calls, "\n"))),
		})
	}
	if len(suite.Cases) == 0 {
		suite.Cases = []report.Case{{Name: "probes", Status: report.Skipped, Message: summarize(result)}}
	}
	return suite
}
