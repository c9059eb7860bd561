package rules

import (
	"cmp"
	"strings"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/release"
)

var _ = register(Rule{
	Title: "Plugins that nothing starts",
	Codes: []Code{{
		Name: "never-started", Severity: diag.Error,
		Cause:       "The plugin registers hooks, services, routes, gateway methods or chat commands, and nothing in its manifest makes the gateway load it.",
		Consequence: "The plugin is enabled and `inspect` lists what it registers, but none of it runs and nothing is logged.",
		Remedy:      "Set `activation.onStartup` to `true`. `--fix` and `plugins build` do so, unless you have set it to `false`.",
	}, {
		Name: "started-on-condition", Severity: diag.Warning,
		Cause:       "The plugin registers such things, and the gateway loads it only as a side effect of an operator's setting.",
		Consequence: "Without that setting none of them runs.",
		Remedy:      "Set `activation.onStartup`: `true` to load the plugin whenever it is enabled, or `false` if this is what you mean.",
	}},
	Run: eachComparison(func(c comparison) {
		var idle *declare.Idle
		for _, full := range c.plugin.fullLoads() {
			idle = cmp.Or(idle, declare.FindIdle(c.Snapshot, c.Declared(), full, c.plugin.Undeclared))
		}
		if idle == nil || c.full.Status != registry.StatusLoaded || !c.Release.Enforces(release.StartupDeclared) {
			return
		}
		things := strings.Join(idle.Things, ", ")
		problem := diag.Errorf("never-started", "the plugin registers %s, but nothing starts it, so the gateway never runs them", things)
		if idle.Unless != "" {
			problem = diag.Warningf("started-on-condition", "the plugin registers %s, but the gateway does not start it unless the operator %s", things, idle.Unless)
		}
		finding := c.Report(problem.At(idle.At).WithFix("Set activation.onStartup to true in openclaw.plugin.json."))
		if idle.Remedy != nil && declare.IsObserved(c.full) {
			c.declare(finding, *idle.Remedy)
		}
	}),
})
