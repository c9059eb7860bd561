package registry

import (
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
)

var (
	middlewareRuntimes = []string{"openclaw", "codex"}
	// otherHarnessTools are what other agents call OpenClaw's tools. A matcher that used one would never match.
	otherHarnessTools = []string{"bash", "exec_command", "apply-patch", "Write", "Edit", "agent"}
)

func acceptTool(c *call) error {
	if c.plugin.lostChannel {
		c.warnf("tool-dropped", "the tool is dropped because another plugin owns this plugin's channel")
		return nil
	}
	tool, options := c.arg(0), c.arg(1)
	versioned := tool.Get("contextVersion") != nil
	named := append(slices.Clone(options.Get("names").Items()), options.Get("name"))
	if isRecord(tool) && !versioned {
		named = append(named, tool.Get("name"))
	}
	names := texts(named...)
	mustDeclare := c.plugin.Release.Enforces(release.ToolsDeclared)
	if mustDeclare && len(c.plugin.Contracts["tools"]) == 0 {
		return undeclared("tools", " before registering agent tools", names...)
	}
	if versioned && (tool.Get("contextVersion").Number() != 2 || !hasFunctions(tool, "create")) {
		return invalid("unsupported plugin tool context version")
	}
	if !versioned && !isFunction(c.subject()) {
		c.mustText(tool.Get("name"), "the tool's name")
	}
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return c.declares("tools", name) })
	if mustDeclare && len(missing) > 0 {
		return undeclared("tools", " for: "+strings.Join(missing, ", "), missing...)
	}
	for _, name := range names {
		// The host accepts both, and keeps the earlier when it hands tools to an agent.
		if owner := c.claim("tool", strings.ToLower(name)); c.isForeign(owner) {
			c.warnf("tool-shadowed", "tool already registered: %s (%s); agents will not get this one", name, owner)
		}
	}
	added := c.add(names...)
	added.Optional = options.Get("optional").IsTrue()
	added.Detail = when(added.Optional, "optional")
	added.Description = text(tool.Get("description"))
	return nil
}

func acceptToolMetadata(c *call) error {
	metadata := c.subject()
	name, risk := text(metadata.Get("toolName")), metadata.Get("risk")
	switch {
	case name == "":
		return invalid("tool metadata registration missing toolName")
	case !c.declares("tools", name) && c.plugin.Release.Enforces(release.ToolsDeclared):
		return undeclared("tools", " for tool metadata: "+name, name)
	case c.hasOwn(name):
		return duplicate("tool metadata already registered: %s (%s)", name, c.plugin.ID)
	case !isOptionalText(metadata.Get("displayName")) || !isOptionalText(metadata.Get("description")) || !isOptionalTextList(metadata.Get("tags")),
		risk != nil && !slices.Contains([]string{"low", "medium", "high"}, risk.Text()):
		return invalid("tool metadata registration has invalid metadata: %s", name)
	}
	c.add(name)
	return nil
}

func acceptTrustedToolPolicy(c *call) error {
	policy := c.arg(0)
	c.checkMatcher(policy.Get("matcher"))
	id := text(policy.Get("id"))
	switch {
	case id == "" || text(policy.Get("description")) == "" || !hasFunctions(policy, "evaluate"):
		return invalid("trusted tool policy registration requires id, description, and evaluate()")
	case !c.isBundled() && !c.declares("trustedToolPolicies", id):
		return undeclared("trustedToolPolicies", " for: "+id, id)
	case !c.isChosen():
		return untrusted("plugin must be explicitly enabled to register trusted tool policy: %s", id)
	case c.hasOwn(id):
		return duplicate("trusted tool policy already registered: %s (%s)", id, c.plugin.ID)
	}
	c.add(id)
	return nil
}

func acceptToolResultMiddleware(c *call) error {
	if !isFunction(c.arg(0)) {
		return invalid("agent tool result middleware must be a function")
	}
	c.checkMatcher(c.arg(1).Get("matcher"))
	runtimes := middlewareRuntimes
	if asked := c.arg(1).Get("runtimes"); asked.IsTruthy() {
		runtimes = knownRuntimes(asked.Strings())
	}
	declared := knownRuntimes(c.plugin.Contracts["agentToolResultMiddleware"])
	missing := slices.DeleteFunc(slices.Clone(runtimes), func(runtime string) bool { return slices.Contains(declared, runtime) })
	switch {
	case len(runtimes) == 0:
		return invalid("agent tool result middleware must target at least one supported runtime")
	case len(missing) > 0:
		return undeclared("agentToolResultMiddleware", " for: "+strings.Join(missing, ", "), missing...)
	case !c.isChosen():
		return untrusted("plugin must be explicitly enabled to register agent tool result middleware")
	}
	c.addOncePerFunction()
	return nil
}

func knownRuntimes(names []string) (known []string) {
	for _, name := range names {
		if name = strings.ToLower(strings.TrimSpace(name)); slices.Contains(middlewareRuntimes, name) && !slices.Contains(known, name) {
			known = append(known, name)
		}
	}
	return known
}

func acceptCodexExtensionFactory(c *call) error {
	switch {
	case !c.isBundled():
		return untrusted("only bundled plugins can register Codex app-server extension factories")
	case !c.declares("embeddedExtensionFactories", "codex-app-server"):
		return undeclared("embeddedExtensionFactories", `: ["codex-app-server"] to register Codex app-server extension factories`, "codex-app-server")
	case !isFunction(c.arg(0)):
		return invalid("codex app-server extension factory must be a function")
	}
	c.addOncePerFunction()
	return nil
}

// addOncePerFunction merges a repeat of the same function into its first registration.
func (c *call) addOncePerFunction() {
	if c.claim(c.method.name+" of "+c.plugin.ID, c.arg(0).Get(functionMarker).String()) == "" {
		c.add()
	}
}

func (c *call) checkMatcher(matcher value) {
	switch {
	case matcher == nil:
		return
	case matcher.Kind() != jsonedit.Array:
		c.throwf("TypeError", "tool hook matcher must be an array of tool names")
	case matcher.Len() == 0:
		c.throwf("TypeError", "tool hook matcher must contain at least one tool name")
	}
	for _, item := range matcher.Items() {
		switch name := text(item); {
		case name == "":
			c.throwf("TypeError", "tool hook matcher entries must be non-empty strings")
		case name == "*":
			c.throwf("TypeError", "tool hook matcher wildcard entries are not supported")
		case slices.Contains(otherHarnessTools, name) || slices.Contains(otherHarnessTools, strings.ToLower(name)):
			c.throwf("TypeError", "tool hook matcher entries must use canonical OpenClaw tool ids")
		}
	}
}
