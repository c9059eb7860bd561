package rules

import (
	"strings"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
)

var _ = register(Rule{
	Title: "Providers",
	Codes: []Code{{
		Name: "undeclared-provider", Severity: diag.Warning, OneCause: true,
		Cause:       "The plugin registers a provider, a CLI backend or an agent harness whose id the manifest does not list. It is an error if nothing else makes OpenClaw load the plugin.",
		Consequence: "OpenClaw finds the owner of an id in the manifests, so choosing this one does not load the plugin.",
		Remedy:      "List the id under the key that the finding names. `--fix` and `plugins build` do so.",
	}, {
		Name: "undeclared-credential", Severity: diag.Warning, OneCause: true,
		Cause:       "A provider has `envVars` in its code, and none under `setup.providers` in the manifest.",
		Consequence: "OpenClaw reads only the manifest's, so a turn has no key although the variable is set.",
		Remedy:      "List them there. `--fix` and `plugins build` do so.",
	}},
	Run: eachComparison(func(c comparison) {
		for _, d := range c.plugin.lacking(declare.Ownership) {
			problem := diag.Warningf("undeclared-provider", "%q is registered but is not in %s, so choosing it does not load the plugin", d.Name, d.Key())
			if !c.mayStart() {
				problem.Severity, problem.Message = diag.Error, problem.Message+", and nothing else starts it"
			}
			c.reportMissing(d, problem)
		}
		for _, d := range c.plugin.lacking(declare.Credential) {
			c.reportMissing(d, diag.Warningf("undeclared-credential", "setup.providers has no envVars for %q, so OpenClaw does not look for its key in %s",
				d.Name, strings.Join(d.Value.Get("envVars").Strings(), " or ")))
		}
	}),
})
