package registry

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/release"
)

var isAgentToolName = pattern(`[A-Za-z][A-Za-z0-9_-]{0,63}`)

func acceptNodeHostCommand(c *call) error {
	command := c.mustText(c.subject().Get("command"), "command")
	switch {
	case command == "":
		return invalid("node host command registration missing command")
	case command == "system.notify" && c.isBundled():
	case c.plugin.Release.Has(release.NodeCommands, command) || c.plugin.Release.Has(release.PrivateNodeCommands, command):
		return reserved("node host command reserved by core: %s", command)
	}
	if err := c.addFirst(command, ownerInBrackets); err != nil {
		return err
	}
	// Only a node calls isAvailable, and the answer is about that node's machine.
	added, tool := c.latest(), c.arg(0).Get("agentTool")
	added.Detail = when(hasFunctions(c.arg(0), "isAvailable"), "only where isAvailable allows")
	if tool.IsTruthy() && c.checkAgentTool(command, tool) {
		server := when(text(tool.Get("mcp", "tool")) != "", text(tool.Get("mcp", "server")))
		added.Detail = listed("tool "+text(tool.Get("name"))+when(server != "", " of MCP server "+server), added.Detail)
		added.needsAllowing = tool.Get("defaultPlatforms").Len() == 0 || c.arg(0).Get("dangerous").IsTrue()
	}
	return nil
}

// checkAgentTool reports whether a node would publish the tool.
func (c *call) checkAgentTool(command string, tool value) bool {
	const message = "agents will not get node host command %s as a tool, because %s"
	switch name := tool.Get("name"); {
	case !isAgentToolName(text(name)):
		c.report(diag.Warningf("invalid-agent-tool", message, command, quoted(shown(name))+" is no valid tool name").
			WithFix("Start the name with a letter, and use at most 64 letters, digits, underscores and hyphens."))
	case text(tool.Get("description")) == "":
		c.warnf("invalid-agent-tool", message, command, "agentTool has no description")
	default:
		return true
	}
	return false
}

// checkAgentToolsAllowed runs once a plugin has registered everything, as a policy may come after its command.
func checkAgentToolsAllowed(plugin *Loaded, allowed []string) {
	for _, command := range plugin.Registrations {
		if command.needsAllowing && !slices.Contains(allowed, command.Names[0]) && !slices.Contains(plugin.Names("registerNodeInvokePolicy"), command.Names[0]) {
			plugin.report(diag.Infof("agent-tool-not-allowed", "agents get the tool of node host command %s only once the command is allowed", command.Names[0]).
				WithFix("List it in gateway.nodes.commands.allow, register an invoke policy, or set agentTool.defaultPlatforms if it is harmless."), command.stack)
		}
	}
}

func acceptNodeInvokePolicy(c *call) error {
	commands := texts(c.subject().Get("commands").Items()...)
	if len(commands) == 0 {
		return invalid("node invoke policy registration missing commands")
	}
	for _, command := range commands {
		if c.plugin.Release.Has(release.PrivateNodeCommands, command) {
			return reserved("node invoke policy command reserved by core: %s", command)
		}
	}
	if !hasFunctions(c.arg(0), "handle") {
		return invalid("node invoke policy registration missing handler: %s", strings.Join(commands, ", "))
	}
	if command, owner := c.claimAll(c.method.thing, commands); owner != "" {
		return duplicate("node invoke policy already registered for %s (%s)", command, owner)
	}
	c.add(commands...)
	return nil
}
