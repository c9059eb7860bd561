package rules

import (
	"slices"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var _ = register(Rule{
	Title: "Tools and other contracts",
	Codes: []Code{{
		Name: "undeclared-contract", Severity: diag.Error, OneCause: true,
		Cause:       "The plugin registers a tool, a policy, middleware or a provider whose id is not under `contracts` in the manifest, where OpenClaw requires it.",
		Consequence: "OpenClaw drops the registration and still calls the plugin loaded.",
		Remedy:      "List the id. `--fix` and `plugins build` do so, unless a tool comes from a factory that is registered without its name and gives no tool for a plain session.",
	}},
	Run: eachComparison(func(c comparison) {
		tools := slices.DeleteFunc(c.lacking(declare.Contract), func(d declare.Declaration) bool { return d.Key() != "contracts.tools" })
		var names []string
		for _, tool := range tools {
			names = append(names, tool.Name)
		}
		for _, finding := range c.Reported("undeclared-contract") {
			if len(tools) > 1 && slices.ContainsFunc(tools, func(d declare.Declaration) bool { return d.At == finding.Position }) {
				finding.Fix = "Add " + jsonedit.NewStrings(names).String() + " to contracts.tools in openclaw.plugin.json, or use --fix."
			}
			c.declare(finding, slices.DeleteFunc(c.lacking(declare.Contract), func(d declare.Declaration) bool { return d.At != finding.Position })...)
			if finding.Fix == "" {
				finding.Fix = `Name the factory's tools in the options of registerTool, as in { names: ["my_tool"] }, and list them in contracts.tools.`
			}
		}
	}),
})
