package rules

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/project/pluginpath"
)

var _ = register(Rule{
	Title: "The entry on the command line",
	Codes: []Code{{
		Name: "entry-not-listed", Severity: diag.Warning,
		Cause:       "`package.json` does not list the file given with `--entry`. It is an error for a tool or feature plugin, as it is in OpenClaw's own `validate`.",
		Consequence: "OpenClaw loads another file than the one that was checked.",
		Remedy:      "List it under `openclaw.extensions`, or run `openclaw plugins build --entry`.",
	}},
	Run: checkEntryListed,
})

func checkEntryListed(p *Pass) {
	if p.Entry == "" {
		return
	}
	entry := pluginpath.Join(p.Root, p.Entry)
	if slices.ContainsFunc(p.Packaged("openclaw", "extensions").Strings(), func(listed string) bool { return pluginpath.Join(p.Root, listed) == entry }) {
		return
	}
	f := p.Report(diag.Warningf("entry-not-listed", "package.json openclaw.extensions must include ./%s", p.PackagePath(entry)).At(p.InPackage("openclaw", "extensions")))
	if slices.ContainsFunc(p.loads(), func(l *registry.Loaded) bool { return l.Schemas.Generated != nil }) {
		f.Severity = diag.Error
	}
}
