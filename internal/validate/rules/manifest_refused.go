package rules

import "openclaw/internal/diag"

var _ = register(Rule{
	Title: "Manifests and entries that OpenClaw refuses",
	Codes: []Code{{
		Name: "manifest-not-found", Severity: diag.Error,
		Cause:       "There is no `openclaw.plugin.json` in the plugin's folder.",
		Consequence: "OpenClaw refuses the plugin.",
		Remedy:      "Run `openclaw plugins build`.",
	}, {
		Name: "malformed-json", Severity: diag.Error,
		Cause:       "The manifest or `package.json` cannot be parsed.",
		Consequence: "OpenClaw refuses the manifest, or ignores `package.json`.",
		Remedy:      "Correct the syntax at the position given.",
	}, {
		Name: "extensions-missing", Severity: diag.Error,
		Cause:       "`package.json` does not list the entry, and there is no `index` file.",
		Consequence: "OpenClaw finds no plugin, or loads another file.",
		Remedy:      "List the entry under `openclaw.extensions`.",
	}, {
		Name: "invalid-extensions", Severity: diag.Error,
		Cause:       "A list of entries in `package.json` is empty or holds something other than paths.",
		Consequence: "OpenClaw refuses the plugin.",
		Remedy:      "List each entry as a path.",
	}, {
		Name: "entry-not-found", Severity: diag.Error,
		Cause:       "An entry names a file that does not exist.",
		Consequence: "OpenClaw cannot load that entry.",
		Remedy:      "Correct the path, or compile the plugin.",
	}, {
		Name: "unreadable-entry", Severity: diag.Error,
		Cause:       "An entry exists and cannot be read.",
		Consequence: "OpenClaw cannot load it.",
		Remedy:      "Check its permissions.",
	}, {
		Name: "entry-outside-root", Severity: diag.Error,
		Cause:       "An entry lies outside the plugin's folder, or links out of it.",
		Consequence: "OpenClaw refuses it.",
		Remedy:      "Move the file into the folder.",
	}, {
		Name: "entry-name-collision", Severity: diag.Error,
		Cause:       "Two entries of one package have the same file name.",
		Consequence: "They would get the same id, so OpenClaw refuses both.",
		Remedy:      "Rename one.",
	}, {
		Name: "entry-not-built", Severity: diag.Info,
		Cause:       "The entry is compiled output that is not there, so its source was taken: by `tsconfig.json`, or else by convention.",
		Consequence: "The result holds for the source. OpenClaw needs the compiled file, and so does `--publish`.",
		Remedy:      "Compile the plugin before you install or publish it.",
	}, {
		Name: "runtime-entry-not-found", Severity: diag.Error, Varies: true,
		Cause:       "A compiled entry that `package.json` declares does not exist.",
		Consequence: "OpenClaw refuses the plugin and does not fall back to the source. While the source is there, this is a warning unless `--publish` is given.",
		Remedy:      "Compile the plugin.",
	}, {
		Name: "runtime-extensions-mismatch", Severity: diag.Error,
		Cause:       "`openclaw.runtimeExtensions` and `openclaw.extensions` differ in length.",
		Consequence: "OpenClaw refuses the plugin.",
		Remedy:      "Give each source its compiled file, in the same order.",
	}, {
		Name: "runtime-setup-entry-alone", Severity: diag.Error, Refine: func(_ *Pass, f *diag.Diagnostic) bool {
			f.Fix = "Add setupEntry with the source of that file. OpenClaw does not install the plugin without it."
			return true
		},
		Cause:       "`openclaw.runtimeSetupEntry` is set without `openclaw.setupEntry`.",
		Consequence: "OpenClaw neither installs nor packs the package.",
		Remedy:      "Set both.",
	}, {
		Name: "catalog-entry-outside-root", Severity: diag.Error,
		Cause:       "A catalog entry in the manifest is not a file inside the plugin's folder.",
		Consequence: "OpenClaw ignores the catalog.",
		Remedy:      "Correct the path.",
	}, {
		Name: "channel-configs-missing", Severity: diag.Warning, Refine: refineByComparison(offerChannelConfigs),
		Cause:       "The manifest declares a channel and has no `channelConfigs` for it.",
		Consequence: "OpenClaw cannot check the channel's config or offer its set-up until the code has loaded.",
		Remedy:      "Run `openclaw plugins build`.",
	}},
})
