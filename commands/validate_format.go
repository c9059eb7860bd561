package commands

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/ui/report"
	"openclaw/internal/validate"
	"openclaw/internal/validate/rules"
	"openclaw/manifest"
)

// A formatFlag is the name of a report format, or "".
type formatFlag string

func (f *formatFlag) add(command *cobra.Command) {
	command.Flags().Var(f, "format", "print a report for CI: "+strings.Join(report.Formats(), ", "))
	command.MarkFlagsMutuallyExclusive("format", "json")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(report.Formats(), cobra.ShellCompDirectiveNoFileComp))
}

func (f *formatFlag) String() string { return string(*f) }

func (*formatFlag) Type() string { return "name" }

func (f *formatFlag) Set(name string) error {
	if !slices.Contains(report.Formats(), name) {
		return diag.Errorf("usage", "choose one of %s", strings.Join(report.Formats(), ", "))
	}
	*f = formatFlag(name)
	return nil
}

func (o *output) validationReport(result *validate.Result, format formatFlag, strict bool) error {
	workingDir, err := os.Getwd()
	if err != nil {
		return err
	}
	r := report.Report{
		Subject: cmp.Or(result.PluginID, filepath.Base(result.Root)), Strict: strict, Needs: o.secrets.Text(result.Needs), Summaries: map[string]string{},
		// GitHub places a finding by its path in the repository, wherever the step runs.
		Base: cmp.Or(os.Getenv("GITHUB_WORKSPACE"), workingDir), Home: filepath.Join(result.Root, manifest.PackageFileName),
	}
	for _, finding := range result.Findings {
		shown := *finding
		shown.Message, shown.Fix = o.secrets.Text(shown.Message), o.secrets.Text(shown.Fix)
		code, _ := rules.Explain(shown.Code)
		r.Diagnostics, r.Summaries[shown.Code] = append(r.Diagnostics, &shown), code.Cause
	}
	return r.Write(o.stdout, string(format))
}
