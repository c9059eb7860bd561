package rules

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
)

var _ = register(Rule{
	Title: "Loading for the command line",
	Codes: []Code{{
		Name: "runtime-in-cli-metadata", Severity: diag.Error, Refine: spareCLIMetadata,
		Cause:       "`register` reads `api.runtime` in `cli-metadata` mode, where there is none.",
		Consequence: "The plugin's CLI commands are unknown to OpenClaw, and the error is printed by other plugins' commands. For a plugin with no CLI command, or whose manifest lists its commands under `cliCommands`, any failure in this mode alone is a warning.",
		Remedy:      "Read `api.runtime` inside the command's action, or return early in that mode.",
	}},
})

// spareCLIMetadata makes a failure in that mode a warning if no CLI command is lost by it.
func spareCLIMetadata(p *Pass, f *diag.Diagnostic) bool {
	hasCommands := slices.ContainsFunc(p.loads(), func(l *registry.Loaded) bool {
		return l.ID == f.PluginID && slices.ContainsFunc(l.Attempts, func(a *registry.Attempt) bool {
			return a.Method == "registerCli" || a.Method == "registerNodeCliFeature"
		})
	})
	if f.Mode == string(registry.CLIMetadata) && (!hasCommands || p.Declared("cliCommands").Len() > 0) {
		f.Severity = diag.Warning
	}
	return true
}
