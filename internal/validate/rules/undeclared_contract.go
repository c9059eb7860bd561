package rules

import (
	"cmp"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var _ = register(Rule{
	Title: "Tools and other contracts",
	Codes: []Code{{
		Name: "undeclared-contract", Severity: diag.Error, OneCause: true, Refine: refineByComparison(offerContracts),
		Cause:       "The plugin registers a tool, a policy, middleware or a provider whose id is not under `contracts` in the manifest, where OpenClaw requires it.",
		Consequence: "OpenClaw drops the registration and still calls the plugin loaded.",
		Remedy:      "List the id. `--fix` and `plugins build` do so, unless a tool comes from a factory that is registered without its name and gives no tool for a plain session.",
	}},
})

func offerContracts(c comparison, f *diag.Diagnostic) {
	var tools []string
	var here []declare.Declaration
	for _, d := range c.plugin.lacking(declare.Contract) {
		if d.Key() == "contracts.tools" {
			tools = append(tools, d.Name)
		}
		if d.At == f.Position {
			here = append(here, d)
		}
	}
	c.declare(f, here...)
	if len(tools) > 1 && len(here) > 0 && here[0].Key() == "contracts.tools" {
		f.Fix = "Add " + jsonedit.NewStrings(tools).String() + " to contracts.tools in openclaw.plugin.json, or use --fix."
	}
	f.Fix = cmp.Or(f.Fix, `Name the factory's tools in the options of registerTool, as in { names: ["my_tool"] }, and list them in contracts.tools.`)
}
