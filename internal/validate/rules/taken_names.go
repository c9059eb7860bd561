package rules

import (
	"slices"
	"strings"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/host/hooks"
	"openclaw/internal/host/registry"
	"openclaw/internal/release"
)

var _ = register(Rule{
	Title: "Names that are taken",
	Codes: []Code{{
		Name: "name-taken", Severity: diag.Warning, Once: true,
		Cause: "A tool, a command, a provider, a channel or the plugin itself has a name that OpenClaw or a plugin that ships with it already has. " +
			"A memory plugin may use the names of `memory-core`, which it replaces.",
		Consequence: "Only one of the two is used. A plugin loaded by path comes before those that ship with OpenClaw and an installed one after them, so the author may never see it.",
		Remedy:      "Choose another name, or tell operators to turn the other off.",
	}},
	Run: eachComparison(func(c comparison) {
		if c.Bundled {
			return
		}
		c.checkOwnID()
		for _, full := range c.plugin.fullLoads() {
			for _, r := range full.Registrations {
				for _, name := range r.Names {
					c.checkName(r.Method, r.Thing, name, r.Position)
				}
			}
			for _, tool := range full.Tools {
				c.checkName("registerTool", "tool", tool.Name, func() diag.Position { return tool.At })
			}
		}
	}),
})

func (c comparison) checkOwnID() {
	id := c.plugin.ID
	switch {
	case c.Release.BundledOwner("id", id) != "":
		c.Report(diag.Warningf("name-taken", "a plugin that ships with OpenClaw has the id %s, and only one of the two is loaded", id).
			At(c.InManifest("id")).About("id").WithFix("Choose another id, unless you mean to replace that plugin."))
	case len(c.plugin.Contracts["tools"]) > 0 && c.isBuiltInTool(id):
		c.Report(diag.Warningf("name-taken", "OpenClaw has a tool named %s, and drops every tool of a plugin with that id", id).
			At(c.InManifest("id")).About("id").WithFix("Choose another id."))
	}
}

func (c comparison) isBuiltInTool(name string) bool {
	return c.Release.Has(release.Tools, hooks.CanonicalTool(name)) && c.Release.BundledOwner("contracts.tools", name) == ""
}

func (c comparison) checkName(method, thing, name string, at func() diag.Position) {
	var problem *diag.Diagnostic
	key := declare.OwnerKey(method)
	switch owner := c.Release.BundledOwner(key, name); {
	case key == "" || owner != "" && c.replaces(owner, name):
		return
	case owner != "":
		problem = diag.Warningf("name-taken", "the %s %s belongs to %s, which ships with OpenClaw and comes before an installed plugin", thing, name, owner).
			WithFix("Choose another name, or tell operators to disable %s.", owner)
	case method == "registerTool" && c.isBuiltInTool(name):
		problem = diag.Warningf("name-taken", "OpenClaw has a tool of its own named %s, and an agent gets only one of the two", name).WithFix("Choose another name.")
	case method == "registerCommand" && c.Release.Has(release.ChatCommands, strings.ToLower(name)):
		problem = diag.Warningf("name-taken", "OpenClaw has a command of its own named /%s, and users get only one of the two", name).WithFix("Choose another name.")
	case method == "registerCli" && c.Release.Has(release.CLICommands, name):
		problem = diag.Errorf("reserved-name", "openclaw %s is OpenClaw's own command, so the plugin's is never run", name).WithFix("Choose another name.")
	default:
		return
	}
	c.Report(problem.At(at()).About(key + " " + name))
}

// replaces reports whether the host turns a bundled plugin off in favor of this one.
func (c comparison) replaces(owner, name string) bool {
	return owner == c.plugin.ID || owner == release.DefaultMemoryPlugin && slices.Contains(c.plugin.In(registry.Full).Kinds, "memory") ||
		slices.Contains(c.Declared("channelConfigs", name, "preferOver").Strings(), owner) ||
		slices.Contains(c.Packaged("openclaw", "channel", "preferOver").Strings(), owner)
}
