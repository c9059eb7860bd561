package rules

import (
	"slices"
	"strings"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/sdk/imports"
)

var _ = register(Rule{
	Title: "Tools that are only declared",
	Codes: []Code{{
		Name: "tool-not-registered", Severity: diag.Warning, OneCause: true,
		Cause:       "`contracts.tools` lists a name that the code does not register, with or without settings.",
		Consequence: "Operators can allow a tool that does not exist, and no other plugin can have the name.",
		Remedy:      "Remove the name, or correct it.",
	}},
	Run: checkDeclaredTools,
})

func checkDeclaredTools(p *Pass) {
	if p.Manifest == nil || len(p.Plugins) == 0 {
		return
	}
	var registered []string
	mayBeGated := false
	for _, loaded := range p.loads() {
		// A tool or feature plugin's list is held to the code as a whole.
		if loaded.Mode == registry.Full && !loaded.IsTrial && (loaded.Status != registry.StatusLoaded || !declare.IsObserved(loaded) || loaded.Schemas.Generated != nil) {
			return
		}
		registered = append(registered, loaded.Names("registerTool")...)
		for _, tool := range loaded.Tools {
			registered, mayBeGated = append(registered, tool.Name), mayBeGated || tool.Absent
		}
		mayBeGated = mayBeGated || loaded.Reads.Settings || loaded.Reads.HostConfig || len(loaded.Reads.Variables) > 0
	}
	for _, declared := range p.Declared("contracts", "tools").Items() {
		name := strings.TrimSpace(declared.Text())
		isInCode := func(file *imports.File) bool { return strings.Contains(file.Text, name) }
		if name != "" && !slices.Contains(registered, name) && (!mayBeGated || !slices.ContainsFunc(p.Imports.Files, isInCode)) {
			p.Report(diag.Warningf("tool-not-registered", "%s is declared in contracts.tools and never registered", name).
				At(p.Manifest.JSON.Position(declared)).WithFix("Remove it from contracts.tools, or correct the name."))
		}
	}
}
