package rules

import (
	"openclaw/internal/diag"
	"openclaw/internal/release"
)

var _ = register(Rule{
	Title: "The API after register",
	Codes: []Code{{
		Name: "late-resolve-path", Severity: diag.Warning, OneCause: true,
		Cause:       "`api.resolvePath` is called in a tool, a handler or a service.",
		Consequence: "It returns `undefined` once `register` has returned.",
		Remedy:      "Call it in `register`, and keep the result.",
	}},
	Run: func(p *Pass) {
		if !p.Release.Enforces(release.SynchronousRegister) {
			return
		}
		for _, use := range p.Uses {
			switch {
			case !use.Deferred || !p.Release.HasMember(use.Path) || p.wasRaised("late-registration", use.Position()):
			case use.Path == "resolvePath":
				p.Report(diag.Warningf("late-resolve-path", "api.resolvePath returns undefined here, since register has returned by then").
					At(use.Position()).WithFix("Call it in register, and keep the result."))
			// Many objects have a method named on.
			case use.Path == "on" && use.Mixed && !p.Release.Has(release.Hooks, use.Argument):
			case use.Registers():
				p.Report(diag.Errorf("late-registration", "api.%s does nothing here, since register has returned by then", use.Path).
					At(use.Position()).WithFix("Call it before register returns."))
			}
		}
	},
})
