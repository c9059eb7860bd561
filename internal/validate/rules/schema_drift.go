package rules

import (
	"slices"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
)

var _ = register(Rule{
	Title: "Config schemas that have drifted",
	Codes: []Code{{
		Name: "config-schema-drift", Severity: diag.Error, OneCause: true,
		Cause:       "The config schema of the entry or of a channel has a key or a value that the manifest's does not allow.",
		Consequence: "OpenClaw reads only the manifest's schema. Once an operator uses the setting, their whole config is invalid.",
		Remedy:      "Add it to the manifest's schema. `--fix` and `plugins build` do so.",
	}, {
		Name: "config-type-drift", Severity: diag.Error,
		Cause:       "A setting has one type in the code's schema and another in the manifest's.",
		Consequence: "No value satisfies both.",
		Remedy:      "Give it the same type in both.",
	}},
	Run: eachComparison(func(c comparison) {
		for _, d := range c.plugin.lacking(declare.Setting) {
			if d.Refused {
				c.declare(c.Report(diag.Errorf("config-schema-drift", "the code's schema has the setting %s and the manifest's does not, so OpenClaw refuses a config that uses it", d.Name).
					At(c.InManifest(d.Path[:len(d.Path)-1]...)).WithFix("Add %s to openclaw.plugin.json, or run `openclaw plugins build`.", d.Key())),
					slices.Concat([]declare.Declaration{d}, c.plugin.lacking(declare.Definition))...)
			}
		}
		for _, conflict := range declare.Conflicts(c.Declared(), c.plugin.Loads) {
			c.Report(conflict.Diagnostic(c.Manifest.JSON))
		}
	}),
})
