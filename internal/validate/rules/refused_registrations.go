package rules

import "openclaw/internal/diag"

var _ = register(Rule{
	Title: "Registrations that OpenClaw refuses or changes",
	Codes: []Code{{
		Name: "invalid-registration", Severity: diag.Error,
		Cause:       "A registration lacks a required field, or has one of the wrong form.",
		Consequence: "OpenClaw drops the registration.",
		Remedy:      "Supply what the message names.",
	}, {
		Name: "registration-refused", Severity: diag.Error,
		Cause:       "OpenClaw's rules refuse a registration for the reason in the message.",
		Consequence: "OpenClaw drops the registration.",
		Remedy:      "Follow the message.",
	}, {
		Name: "duplicate-registration", Severity: diag.Error,
		Cause:       "A name is registered twice, by one plugin or by two under the root.",
		Consequence: "OpenClaw drops the later registration.",
		Remedy:      "Register each name once.",
	}, {
		Name: "reserved-name", Severity: diag.Error,
		Cause:       "A registration takes a name that OpenClaw keeps for itself.",
		Consequence: "OpenClaw drops the registration.",
		Remedy:      "Choose another name.",
	}, {
		Name: "tool-shadowed", Severity: diag.Error,
		Cause:       "Two plugins under the root register one tool name.",
		Consequence: "Agents get only the first.",
		Remedy:      "Rename one.",
	}, {
		Name: "tool-dropped", Severity: diag.Error,
		Cause:       "Another plugin under the root owns this plugin's channel.",
		Consequence: "OpenClaw drops this plugin's later tools.",
		Remedy:      "Give each channel one owner.",
	}, {
		Name: "invalid-agent-tool", Severity: diag.Error,
		Cause:       "A node command's `agentTool` has no valid name or no description.",
		Consequence: "Agents never get the tool.",
		Remedy:      "Supply both.",
	}, {
		Name: "agent-tool-not-allowed", Severity: diag.Info,
		Cause:       "A node command offers a tool to agents, and the command is not one that nodes may run by default.",
		Consequence: "Agents do not get the tool until the operator allows the command.",
		Remedy:      "Follow the finding, or tell operators to list it under `gateway.nodes.commands.allow`.",
	}, {
		Name: "deprecated-prompt-surface", Severity: diag.Info,
		Cause:       "A command's prompt guidance names a surface by its old name.",
		Consequence: "It works, and may be removed.",
		Remedy:      "Use the name that the finding gives.",
	}, {
		Name: "ignored-in-setup", Severity: diag.Warning,
		Cause:       "The set-up entry calls a method that does nothing during set-up.",
		Consequence: "That registration is missing until the full entry loads.",
		Remedy:      "Call it from the main entry.",
	}, {
		Name: "slot-not-held", Severity: diag.Warning,
		Cause:       "A plugin of two kinds registers memory while another holds the memory slot.",
		Consequence: "OpenClaw drops the registration.",
		Remedy:      "Tell operators to set `plugins.slots.memory`.",
	}, {
		Name: "scope-coerced", Severity: diag.Warning,
		Cause:       "A gateway method is named under a prefix that OpenClaw keeps for administrators.",
		Consequence: "It needs `operator.admin`, whatever scope it asks for.",
		Remedy:      "Name it under the plugin's own prefix.",
	}, {
		Name: "matcher-ignored", Severity: diag.Warning,
		Cause:       "A hook that is not about tool calls is given a `matcher`.",
		Consequence: "The handler runs for every event.",
		Remedy:      "Filter in the handler.",
	}, {
		Name: "channel-metadata", Severity: diag.Warning,
		Cause:       "A channel's `meta` is incomplete, or has another id.",
		Consequence: "OpenClaw fills it in with guesses.",
		Remedy:      "Supply the fields that the message names.",
	}, {
		Name: "provider-metadata", Severity: diag.Warning,
		Cause:       "A provider's set-up metadata refers to an auth method that it lacks.",
		Consequence: "OpenClaw ignores that metadata.",
		Remedy:      "Correct the method's id.",
	}, {
		Name: "unenforced-tool-selection", Severity: diag.Warning,
		Cause:       "A CLI backend offers a selection of native tools and does not enforce it.",
		Consequence: "Every restricted run fails.",
		Remedy:      "Follow the finding.",
	}, {
		Name: "discussion-provider-unused", Severity: diag.Warning,
		Cause:       "Another plugin under the root registered a session discussion provider first.",
		Consequence: "This one is not the default.",
		Remedy:      "Keep one of them.",
	}, {
		Name: "tab-without-route", Severity: diag.Warning,
		Cause:       "A Control UI tab opens a path that none of the plugin's routes serves.",
		Consequence: "The tab shows an error.",
		Remedy:      "Register a route for the path.",
	}, {
		Name: "tab-field-ignored", Severity: diag.Warning,
		Cause:       "A Control UI tab has fields of the wrong form.",
		Consequence: "OpenClaw ignores them.",
		Remedy:      "Correct them.",
	}, {
		Name: "deprecated-method", Severity: diag.Info,
		Cause:       "The plugin calls a flat method that now lives in a group of the API.",
		Consequence: "It works, and may be removed.",
		Remedy:      "Call the grouped method.",
	}},
})
