package rules

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
)

var _ = register(Rule{
	Title: "The copy that a turn uses",
	Codes: []Code{{
		Name: "missing-in-turn", Severity: diag.Error, OneCause: true, Once: true,
		Cause: "A tool, a trusted tool policy or a hook of the agent's run, is registered in `full` mode and not when the plugin is loaded again for a turn. " +
			"The code tests `api.registrationMode`, or a flag on `globalThis`, which the copies share.",
		Consequence: "`inspect` lists it, but no turn gets it.",
		Remedy:      "Register tools and hooks every time that `register` is called, and guard only services, timers and connections.",
	}},
	Run: eachComparison(func(c comparison) {
		for _, full := range c.plugin.fullLoads() {
			copies := full.Audit.TurnCopies
			for _, r := range full.Registrations {
				if len(copies) == 0 || !r.IsForTurn() {
					continue
				}
				// Hooks come from the first of the copies, and tools from the last.
				copied := copies[0]
				if r.Method == "registerTool" {
					copied = copies[len(copies)-1]
				}
				c.compareCopy(r, copied)
			}
		}
	}),
})

func (c comparison) compareCopy(r *registry.Registration, copied *registry.Loaded) {
	isSame := func(other *registry.Registration) bool {
		return len(r.Names) > 0 && slices.Equal(other.Names, r.Names) || r.Method == "registerTool" && other.Position() == r.Position()
	}
	// A failure in that mode alone has its own finding.
	failsAlone := copied.Failure != nil && c.plugin.In(copied.Mode).Failure != nil
	if failsAlone || slices.ContainsFunc(copied.Of(r.Method), isSame) {
		return
	}
	subject := strings.TrimSpace(r.Thing + " " + strings.Join(r.Names, ", "))
	problem := diag.Errorf("missing-in-turn", "the %s is not registered when OpenClaw loads the plugin again in %s mode, so no turn gets it", subject, copied.Mode).
		WithFix("Register it every time, whatever api.registrationMode or a flag on globalThis says.")
	if copied.Failure != nil {
		problem.Fix = "That load fails: " + copied.Error
		// This tool's limits may be the cause.
		if interpret(copied.Failure, copied).Code == "load-inconclusive" {
			problem.Severity = diag.Warning
		}
	}
	c.Report(problem.At(r.Position()).About(subject))
}
