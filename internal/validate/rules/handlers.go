package rules

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/hooks"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
	"openclaw/manifest/keys"
)

// handlerArguments and requiredFunctions are what the host accepts a registration without, and then calls.
var (
	handlerArguments  = map[string]int{"on": 1, "registerHook": 1, "registerGatewayMethod": 1, "registerCli": 0}
	requiredFunctions = map[string][]string{
		"registerService": {"start"}, "registerHttpRoute": {"handler"}, "registerMemoryCorpusSupplement": {"search", "get"},
		"registerWebSearchProvider": {"createTool"}, "registerWebFetchProvider": {"createTool"}, "registerEmbeddingProvider": {"create"},
		"registerSpeechProvider": {"synthesize"}, "registerImageGenerationProvider": {"generateImage"},
		"registerVideoGenerationProvider": {"generateVideo"}, "registerMusicGenerationProvider": {"generateMusic"},
	}
)

var _ = register(Rule{
	Title: "Handlers",
	Codes: []Code{{
		Name: "registration-incomplete", Severity: diag.Error,
		Cause:       "A hook, a route, a gateway method, a service or a provider lacks the function that OpenClaw calls. For a provider it is a warning.",
		Consequence: "OpenClaw accepts the registration, and fails when it comes to use it.",
		Remedy:      "Supply the function that the finding names.",
	}, {
		Name: "async-sync-hook", Severity: diag.Warning,
		Cause:       "The handler of `tool_result_persist` or `before_message_write` is `async`.",
		Consequence: "OpenClaw does not wait for it, ignores what it returns, and logs a warning each time.",
		Remedy:      "Remove `async`, and start slow work without awaiting it.",
	}, {
		Name: "unknown-hook-event", Severity: diag.Warning,
		Cause:       "`api.registerHook` is given an event that OpenClaw never emits.",
		Consequence: "The handler runs only if another plugin emits the event.",
		Remedy:      "Correct the name.",
	}},
	Run: eachComparison(func(c comparison) {
		for _, full := range c.plugin.fullLoads() {
			for _, r := range full.Registrations {
				c.checkFunctions(r)
				c.checkEvents(r)
			}
			// A hook that waits for the operator's grant is no registration yet.
			for _, attempt := range full.Attempts {
				if hook := attempt.Arg(0).Text(); attempt.Method == "on" && hooks.Table[hook].Synchronous && registry.IsAsyncFunction(attempt.Arg(1)) {
					c.Report(diag.Warningf("async-sync-hook", "%s is synchronous, so OpenClaw ignores what an async handler returns", hook).
						At(attempt.Position()).WithFix("Remove async from the handler."))
				}
			}
		}
	}),
})

// missingFunctions lists the dotted paths at which an argument has no function.
func missingFunctions(subject *jsonedit.Value, paths ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return registry.MayBeFunction(subject, strings.Split(path, ".")...) }), " or ")
}

func (c comparison) checkFunctions(r *registry.Registration) {
	missing := missingFunctions(r.Arg(0), requiredFunctions[r.Method]...)
	if at, takesOne := handlerArguments[r.Method]; takesOne && !registry.MayBeFunction(r.Arg(at)) {
		missing = "handler"
	}
	if missing == "" {
		return
	}
	problem := diag.Errorf("registration-incomplete", "the %s has no %s function, so it fails when OpenClaw uses it", strings.Join(append([]string{r.Thing}, r.Names...), " "), missing)
	if strings.HasSuffix(r.Method, "Provider") {
		problem.Severity = diag.Warning
	}
	c.Report(problem.At(r.Position()))
}

func (c comparison) checkEvents(r *registry.Registration) {
	for _, event := range r.Events {
		known := c.Release.Names(release.CustomHookEvents)
		if len(known) == 0 || slices.Contains(known, event) || c.Release.Has(release.Hooks, event) {
			continue
		}
		problem := diag.Warningf("unknown-hook-event", "OpenClaw never emits the event %q", event).At(r.Position()).WithFix("Its events are %s.", strings.Join(known, ", "))
		if meant := keys.Nearest(event, known); meant != "" {
			problem = problem.WithFix("Did you mean %q?", meant)
		}
		c.Report(problem)
	}
}
