package rules

import (
	"slices"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
)

var _ = register(Rule{
	Title: "Memory and context engines",
	Codes: []Code{{
		Name: "undeclared-kind", Severity: diag.Warning,
		Cause:       "The code is that of a memory plugin or a context engine, and the manifest's `kind` does not say so. It is an error if OpenClaw refuses a registration for it.",
		Consequence: "Installing the plugin does not give it the slot, and only a plugin of kind `memory` may register a memory capability.",
		Remedy:      "Set `kind` in the manifest. `--fix` and `plugins build` do so.",
	}},
	Run: eachComparison(func(c comparison) {
		for _, d := range c.plugin.lacking(declare.Kind) {
			problem := diag.Warningf("undeclared-kind", "the manifest's kind lacks %q, so installing the plugin does not give it that slot", d.Name)
			if d.Refused {
				problem = diag.Errorf("undeclared-kind", "the manifest's kind lacks %q, so OpenClaw refuses this registration", d.Name)
			}
			c.reportMissing(d, problem)
		}
	}),
})

func unlessKindIsUndeclared(p *Pass, _ *diag.Diagnostic) bool {
	return !slices.ContainsFunc(p.Plugins, func(plugin *Plugin) bool { return len(plugin.lacking(declare.Kind)) > 0 })
}
