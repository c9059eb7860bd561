package commands

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/ui/terminal"
	"openclaw/surface"
)

// surface prints a result as text. Beside JSON, it prints only what goes to stderr.
func (o *output) surface(result *surface.Result, options surface.Options, asJSON bool) {
	switch {
	case asJSON:
	case result.Audit != nil:
		o.surfaceTotals(result.Totals)
		if !result.SourceTree {
			o.messages.Linef("A package does not ship the lists of deprecated subpaths, so only @deprecated tags are counted.")
		}
	case result.Diff != nil:
		o.surfaceDiff(result.Diff)
	}
	var failures []*diag.Diagnostic
	for _, d := range result.Diagnostics {
		fails := options.Check && d.Severity == diag.Error
		if fails {
			failures = append(failures, d)
		}
		switch {
		// An unreadable list fails the command with no check, so stderr must say why.
		case asJSON && d.Code != "list-unreadable":
		case result.Plugin != nil && !asJSON:
			o.results.Diagnostic(d)
		case !fails:
			o.messages.Diagnostic(d)
		}
	}
	if result.Plugin != nil && !asJSON {
		o.pluginSummary(result)
	}
	if options.WriteBaseline != "" {
		o.messages.Linef("Wrote %s", options.WriteBaseline)
	}
	o.surfaceFailures(failures, result.Plugin == nil)
}

// surfaceFailures has the heading and the dashes of OpenClaw's script.
func (o *output) surfaceFailures(failures []*diag.Diagnostic, withFixes bool) {
	if len(failures) > 0 {
		o.messages.Linef("plugin SDK surface check failed:")
	}
	for _, d := range failures {
		first, rest, _ := strings.Cut(d.Message, "\n")
		if shown := d.Position; d.File != "" && rest == "" {
			shown.File = terminal.ShortPath(d.File)
			first += " (" + shown.Where() + ")"
		}
		o.messages.Linef("- %s", first)
		if withFixes {
			rest += "\n" + d.Fix
		}
		for line := range strings.Lines(strings.TrimSpace(rest)) {
			o.messages.Linef("  %s", strings.TrimSuffix(line, "\n"))
		}
	}
}

// surfaceTotals has the lines of OpenClaw's script, and after them what they may lack.
func (o *output) surfaceTotals(totals surface.Totals) {
	blocks := []struct {
		name string
		surface.Counts
	}{{"all", totals.All}, {"public package", totals.Public}, {"local-only", totals.LocalOnly}}
	for _, block := range blocks {
		o.results.Linef("%s SDK entrypoints:", block.name)
		o.results.Linef("  entrypoints: %d", block.Entrypoints)
		o.results.Linef("  exports: %d", block.Exports)
		o.results.Linef("  callable exports: %d", block.CallableExports)
		o.results.Linef("  deprecated exports: %d", block.DeprecatedExports)
		o.results.Linef("  deprecated callable exports: %d", block.DeprecatedCallableExports)
		o.results.Linef("  unique entrypoint-qualified exports: %d", block.Exports)
	}
	o.results.Linef("deprecated public subpaths: %d", totals.DeprecatedPublicSubpaths)
	o.results.Linef("deprecated barrel subpaths: %d", totals.DeprecatedBarrelSubpaths)
	o.results.Linef("public wildcard reexports: %d", totals.PublicWildcardReexports)
	o.results.Linef("package-exported forbidden subpaths: %d", totals.ForbiddenSubpaths)
	if all := totals.All; all.UndecidedExports > 0 {
		o.results.Linef("callable counts may be short by up to %d (%d public, %d local-only; %d deprecated): only a type checker could tell",
			all.UndecidedExports, totals.Public.UndecidedExports, totals.LocalOnly.UndecidedExports, all.DeprecatedUndecidedExports)
	}
	if incomplete := totals.All.IncompleteEntrypoints; incomplete > 0 {
		o.results.Linef("all counts may be short: %s could not be read in full", counted(incomplete, "entrypoint"))
	}
}

func (o *output) surfaceDiff(d *surface.Diff) {
	o.subpathList("removed subpaths", d.RemovedSubpaths)
	o.subpathList("added subpaths", d.AddedSubpaths)
	o.subpathList("subpaths no longer typed", d.UntypedSubpaths)
	o.nameList("removed exports", d.RemovedExports)
	o.nameList("added exports", d.AddedExports)
	o.subpathList("removed untyped subpaths", d.RemovedRuntimeSubpaths)
	o.nameList("exports removed from untyped subpaths", d.RemovedRuntimeExports)
	moves := map[string][]string{}
	for subpath, homes := range d.Moved {
		for _, name := range slices.Sorted(maps.Keys(homes)) {
			moves[subpath] = append(moves[subpath], name+" -> "+strings.Join(homes[name], ", "))
		}
	}
	o.nameList("moved exports", moves)
}

func (o *output) subpathList(heading string, subpaths []string) {
	o.results.Linef("%s: %d", o.results.Paint(terminal.Bold, heading), len(subpaths))
	for _, subpath := range subpaths {
		o.results.Linef("  %s", subpath)
	}
}

func (o *output) nameList(heading string, names map[string][]string) {
	var lines []string
	for _, subpath := range slices.Sorted(maps.Keys(names)) {
		for _, name := range names[subpath] {
			lines = append(lines, subpath+": "+name)
		}
	}
	o.subpathList(heading, lines)
}

func (o *output) pluginSummary(result *surface.Result) {
	severities := map[diag.Severity]int{}
	for _, d := range result.Diagnostics {
		severities[d.Severity]++
	}
	plugin := result.Plugin
	o.results.Linef("Checked %s in %s against openclaw %s (%s): %s, %s.", counted(plugin.SDKImports, "SDK import"), counted(plugin.Files, "file"),
		plugin.SDKVersion, terminal.ShortPath(plugin.SDK), counted(severities[diag.Error], "error"), counted(severities[diag.Warning], "warning"))
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
