package rules

import "openclaw/internal/diag"

var _ = register(Rule{
	Title: "Loading",
	Codes: []Code{{
		Name: "syntax-error", Severity: diag.Error,
		Cause:       "A file that the entry imports cannot be parsed.",
		Consequence: "The plugin does not load.",
		Remedy:      "Correct the syntax at the position given.",
	}, {
		Name: "top-level-await", Severity: diag.Error,
		Cause:       "A module awaits outside any function.",
		Consequence: "OpenClaw loads plugins synchronously, so the plugin does not load.",
		Remedy:      "Await inside the tool, handler or service.",
	}, {
		Name: "module-not-found", Severity: diag.Error,
		Cause:       "An import leads to no file.",
		Consequence: "The plugin does not load or, if the import is lazy, fails when it gets there.",
		Remedy:      "Correct the path.",
	}, {
		Name: "unreadable-module", Severity: diag.Error,
		Cause:       "An imported file cannot be read.",
		Consequence: "The plugin does not load.",
		Remedy:      "Check its permissions.",
	}, {
		Name: "missing-package", Severity: diag.Error,
		Cause:       "An imported package is not installed.",
		Consequence: "The plugin does not load.",
		Remedy:      "Declare it under `dependencies` and run `npm install`.",
	}, {
		Name: "subpath-not-exported", Severity: diag.Error,
		Cause:       "An import names a subpath that its package does not export.",
		Consequence: "The plugin does not load.",
		Remedy:      "Use a subpath that the package's `exports` lists.",
	}, {
		Name: "missing-export", Severity: diag.Error,
		Cause:       "An import names something that its module does not export.",
		Consequence: "The plugin does not load.",
		Remedy:      "Correct the name.",
	}, {
		Name: "missing-import-attribute", Severity: diag.Error,
		Cause:       "JavaScript imports a JSON file without saying so.",
		Consequence: "The plugin does not load.",
		Remedy:      "End the import with `with { type: \"json\" }`.",
	}, {
		Name: "plugin-threw", Severity: diag.Error, Refine: spareCLIMetadata,
		Cause:       "The plugin threw while it was imported or while it registered.",
		Consequence: "OpenClaw drops all that the plugin registered in that mode.",
		Remedy:      "Mend the cause. Throw about missing settings when they are used, and not before.",
	}, {
		Name: "id-mismatch", Severity: diag.Error,
		Cause:       "The entry and the manifest give different ids.",
		Consequence: "OpenClaw refuses the plugin.",
		Remedy:      "Use one id in both.",
	}, {
		Name: "missing-register", Severity: diag.Error,
		Cause:       "The entry exports no `register` function.",
		Consequence: "OpenClaw refuses the plugin.",
		Remedy:      "Export a function, or an object with `register`, as the default.",
	}, {
		Name: "async-register", Severity: diag.Error,
		Cause:       "`register` is `async`, or returns a promise.",
		Consequence: "OpenClaw refuses the plugin.",
		Remedy:      "Register synchronously, and move what is awaited into a service's `start`.",
	}, {
		Name: "process-exit", Severity: diag.Error,
		Cause:       "The plugin ends the process while it loads.",
		Consequence: "It takes OpenClaw down with it.",
		Remedy:      "Throw an error or return.",
	}, {
		Name: "uncaught-exception", Severity: diag.Warning,
		Cause:       "A callback that loading scheduled threw.",
		Consequence: "It can end OpenClaw's process.",
		Remedy:      "Catch the error.",
	}, {
		Name: "unhandled-rejection", Severity: diag.Warning,
		Cause:       "A promise made while loading was rejected and nothing handles it.",
		Consequence: "It can end OpenClaw's process.",
		Remedy:      "Catch the error.",
	}, {
		Name: "never-settled", Severity: diag.Error,
		Cause:       "Loading waits for a promise that nothing will settle.",
		Consequence: "The plugin never finishes loading.",
		Remedy:      "Do not wait while loading.",
	}, {
		Name: "time-limit", Severity: diag.Error,
		Cause:       "Loading took longer than `--timeout`.",
		Consequence: "OpenClaw does nothing else while a plugin loads.",
		Remedy:      "Look for a loop at the position given, or raise the limit.",
	}, {
		Name: "memory-limit", Severity: diag.Error,
		Cause:       "Loading took more than 512 MiB.",
		Consequence: "OpenClaw may run out of memory.",
		Remedy:      "Load large data when it is first used.",
	}, {
		Name: "stack-limit", Severity: diag.Error,
		Cause:       "Loading recursed without end, or one expression is too deep to compile.",
		Consequence: "The plugin does not load.",
		Remedy:      "End the recursion, or split the expression.",
	}, {
		Name: "kind-mismatch", Severity: diag.Warning,
		Cause:       "The entry and the manifest give different kinds.",
		Consequence: "OpenClaw selects the plugin by one and loads it as the other.",
		Remedy:      "Make them agree.",
	}, {
		Name: "kind-on-entry", Severity: diag.Info, Refine: unlessKindIsUndeclared,
		Cause:       "Only the entry says what kind the plugin is.",
		Consequence: "OpenClaw cannot know it before it has run the code.",
		Remedy:      "Set `kind` in the manifest.",
	}},
})
