package rules

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
)

var _ = register(Rule{
	Title: "Loading for the command line",
	Codes: []Code{{
		Name: "runtime-in-cli-metadata", Severity: diag.Error,
		Cause:       "`register` reads `api.runtime` in `cli-metadata` mode, where there is none.",
		Consequence: "The plugin's CLI commands are unknown to OpenClaw, and the error is printed by other plugins' commands. For a plugin with no CLI command, or whose manifest lists its commands under `cliCommands`, any failure in this mode alone is a warning.",
		Remedy:      "Read `api.runtime` inside the command's action, or return early in that mode.",
	}},
	Run: checkCLIMetadata,
})

// checkCLIMetadata spares a plugin that has nothing to lose in a mode that only collects CLI commands for the help.
func checkCLIMetadata(p *Pass) {
	for _, plugin := range p.Plugins {
		hasCommands := slices.ContainsFunc(plugin.Loads, func(l *registry.Loaded) bool {
			return slices.ContainsFunc(l.Attempts, func(a *registry.Attempt) bool {
				return a.Method == "registerCli" || a.Method == "registerNodeCliFeature"
			})
		})
		isDeclared := p.Manifest != nil && p.Manifest.JSON.Root.Get("cliCommands").Len() > 0
		for _, f := range p.Reported("runtime-in-cli-metadata", "plugin-threw") {
			if (!hasCommands || isDeclared) && f.PluginID == plugin.ID && f.Mode == string(registry.CLIMetadata) {
				f.Severity = diag.Warning
			}
		}
	}
}
