package rules

import "openclaw/internal/diag"

var _ = register(Rule{
	Title: "Finding the plugin",
	Codes: []Code{{
		Name: "plugin-path-not-found", Severity: diag.Error,
		Cause:       "Nothing is at the path given as the root.",
		Consequence: "There is no plugin to check.",
		Remedy:      "Correct `--root`.",
	}, {
		Name: "no-plugin-found", Severity: diag.Error,
		Cause:       "The folder holds no plugin, and no folder of one.",
		Consequence: "OpenClaw would find nothing there.",
		Remedy:      "Run the command in the folder that holds `openclaw.plugin.json`.",
	}, {
		Name: "unsupported-plugin-file", Severity: diag.Error,
		Cause:       "The path is a file that cannot be an entry.",
		Consequence: "OpenClaw refuses the path.",
		Remedy:      "Name the plugin's folder.",
	}, {
		Name: "unreadable-file", Severity: diag.Error,
		Cause:       "A file of the plugin exists and cannot be read.",
		Consequence: "OpenClaw acts as if it were absent.",
		Remedy:      "Check its permissions.",
	}, {
		Name: "unreadable-plugin-path", Severity: diag.Error,
		Cause:       "A folder under the root cannot be read.",
		Consequence: "A plugin in it is never found.",
		Remedy:      "Check its permissions.",
	}, {
		Name: "unreadable-plugin-root", Severity: diag.Error,
		Cause:       "The root cannot be listed.",
		Consequence: "No plugin in it is found.",
		Remedy:      "Check its permissions.",
	}, {
		Name: "unsafe-plugin-path", Severity: diag.Error,
		Cause:       "The plugin's folder or entry can be written by anyone, or belongs to another user.",
		Consequence: "OpenClaw refuses the plugin.",
		Remedy:      "Change the mode or the owner.",
	}, {
		Name: "unsafe-manifest", Severity: diag.Error,
		Cause:       "The manifest is too large, is a hard link, or links out of the plugin's folder.",
		Consequence: "OpenClaw refuses the plugin.",
		Remedy:      "Make it an ordinary file of at most 256 KiB.",
	}, {
		Name: "unsafe-package-json", Severity: diag.Error,
		Cause:       "`package.json` is a hard link, or links out of the plugin's folder.",
		Consequence: "OpenClaw ignores it, and the entries that it lists.",
		Remedy:      "Make it an ordinary file.",
	}, {
		Name: "duplicate-plugin-id", Severity: diag.Error,
		Cause:       "Two plugins under the root have one id.",
		Consequence: "OpenClaw loads only one of them.",
		Remedy:      "Give each its own id.",
	}, {
		Name: "plugin-id-case-collision", Severity: diag.Error,
		Cause:       "Two plugins have ids that differ only in case.",
		Consequence: "OpenClaw refuses both.",
		Remedy:      "Rename one.",
	}, {
		Name: "bundled-package-name", Severity: diag.Warning,
		Cause:       "With `--bundled`, the package is not named after the plugin's id.",
		Consequence: "OpenClaw's own repository would not accept it.",
		Remedy:      "Name it `@openclaw/<id>`.",
	}, {
		Name: "bundle-capability-unused", Severity: diag.Warning,
		Cause:       "A compatible bundle has a part that OpenClaw does not run.",
		Consequence: "That part does nothing.",
		Remedy:      "Provide it through a native plugin if it is needed.",
	}},
})
