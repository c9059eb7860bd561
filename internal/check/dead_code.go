package check

import "openclaw/internal/diag"

var _ = register(Rule{
	Title: "Code that never runs",
	Codes: []Code{{
		Name: "unknown-hook", Severity: diag.Error,
		Cause:       "A handler is registered for a hook that OpenClaw does not have, or with the method for the other kind of hook.",
		Consequence: "The handler is never called.",
		Remedy:      "Correct the name. Typed hooks such as `before_tool_call` are registered with `api.on`.",
	}, {
		Name: "removed-hook", Severity: diag.Error,
		Cause:       "A handler is registered for a hook that OpenClaw once had.",
		Consequence: "The handler is never called.",
		Remedy:      "Move to the hook that the finding names.",
	}, {
		Name: "removed-method", Severity: diag.Error,
		Cause:       "The plugin uses a method of the API that OpenClaw once had.",
		Consequence: "Calling it throws, and whatever it would have registered is missing.",
		Remedy:      "Move to the method that the finding names.",
	}, {
		Name: "late-registration", Severity: diag.Error,
		Cause:       "A registration method is called after `register` has returned, from a promise or a timer.",
		Consequence: "OpenClaw drops the registration and logs nothing.",
		Remedy:      "Register at once, and do the slow work inside the tool, handler or service.",
	}},
})
