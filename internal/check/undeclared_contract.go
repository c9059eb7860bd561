package check

import (
	"slices"

	"openclaw/internal/derive"
	"openclaw/internal/diag"
)

var _ = register(Rule{
	Title: "Tools and other contracts",
	Codes: []Code{{
		Name: "undeclared-contract", Severity: diag.Error,
		Cause:       "The plugin registers a tool, a policy, middleware or a provider whose id is not under `contracts` in the manifest, where OpenClaw requires it.",
		Consequence: "OpenClaw drops the registration and still calls the plugin loaded.",
		Remedy:      "List the id. `--fix` and `plugins build` do so, unless a tool comes from a factory that is registered without its name and gives no tool for a plain session.",
	}},
	Run: eachComparison(func(c comparison) {
		for _, finding := range c.Reported("undeclared-contract") {
			c.declare(finding, slices.DeleteFunc(c.lacking(derive.Contract), func(d derive.Declaration) bool { return d.At != finding.Position })...)
			if finding.Fix == "" {
				finding.Fix = `Name the factory's tools in the options of registerTool, as in { names: ["my_tool"] }, and list them in contracts.tools.`
			}
		}
	}),
})
