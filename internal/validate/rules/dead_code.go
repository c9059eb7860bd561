package rules

import (
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/release"
	"openclaw/manifest/keys"
)

var _ = register(Rule{
	Title: "Code that never runs",
	Codes: []Code{{
		Name: "unknown-hook", Severity: diag.Error,
		Cause:       "A handler is registered for a hook that OpenClaw does not have.",
		Consequence: "The handler is never called.",
		Remedy:      "Correct the name.",
	}, {
		Name: "removed-hook", Severity: diag.Error, Replaces: []string{"removed-hook", "unknown-hook"},
		Cause:       "A handler is registered for a hook that OpenClaw once had.",
		Consequence: "The handler is never called.",
		Remedy:      "Move to the hook that the finding names. `--fix` does so if it means the same.",
	}, {
		Name: "typed-hook-as-custom", Severity: diag.Error,
		Cause:       "A typed hook is registered with `api.registerHook`.",
		Consequence: "The handler is never called.",
		Remedy:      "Register it with `api.on`.",
	}, {
		Name: "unknown-method", Severity: diag.Error,
		Cause:       "The plugin calls a method that the API does not have. It is a warning if the plugin tests for the method first.",
		Consequence: "The call throws, and OpenClaw drops all that the plugin registered.",
		Remedy:      "Correct the name.",
	}, {
		Name: "removed-method", Severity: diag.Error, Replaces: []string{"unknown-method"}, Refine: spareFallback,
		Cause:       "The plugin uses a method that the API once had. It is only a note if the plugin goes on to call the method's successor.",
		Consequence: "Whatever it would have registered is missing.",
		Remedy:      "Move to the method that the finding names.",
	}, {
		Name: "register-not-awaited", Severity: diag.Warning,
		Cause:       "`register` returns a promise, which the target release does not wait for.",
		Consequence: "What it registers after an `await` may come too late, and later releases refuse the plugin.",
		Remedy:      "Remove `async` from `register`, and move what it awaits into a service's `start`.",
	}, {
		Name: "late-registration", Severity: diag.Error,
		Cause:       "A registration method is called after `register` has returned, from a promise, a timer, a tool, a handler or a service.",
		Consequence: "OpenClaw drops the registration and logs nothing.",
		Remedy:      "Register at once, and do the slow work inside the tool, handler or service.",
	}},
	Run: checkMethods,
})

func checkMethods(p *Pass) {
	for _, loaded := range p.loads() {
		for _, member := range loaded.Reads.Members {
			meant := keys.Nearest(member.Name, p.Release.Methods())
			_, removed := release.Functions.Successor(member.Name)
			removed = removed || p.Release.Predates(release.Functions, member.Name)
			if !p.wasRaised("unknown-method", member.At) && !removed && strings.HasPrefix(member.Name, "register") {
				problem := diag.Warningf("unknown-method", "no release of OpenClaw has api.%s, so this does nothing", member.Name).At(member.At)
				if meant != "" {
					problem.Fix = "Did you mean api." + meant + "?"
				}
				p.Report(problem)
			}
		}
	}
}

// spareFallback makes it a note if the plugin looks for the old method, for older hosts, and then takes the new one.
func spareFallback(p *Pass, f *diag.Diagnostic) bool {
	for _, loaded := range p.loads() {
		for _, attempt := range loaded.Attempts {
			successor, removed := release.Functions.Successor(attempt.Method)
			if removed && loaded.Status == registry.StatusLoaded && len(loaded.Of(successor.Name)) > 0 && f.Where() == attempt.Position().Where() {
				f.Severity = diag.Info
			}
		}
	}
	return true
}
