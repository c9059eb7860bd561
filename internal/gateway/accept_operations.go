package gateway

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var isAgentToolName = pattern(`[A-Za-z][A-Za-z0-9_-]{0,63}`)

func acceptService(c *call) error {
	given := c.arg(0).Get("id")
	switch id := text(given); {
	case given.Kind() != jsonedit.String:
		return invalid("%s registration id cannot be normalized", c.method.thing)
	case id == "":
		return invalid("%s registration missing id", c.method.thing)
	case c.hasOwn(id):
		return nil
	default:
		return c.addFirst(id, ownerInBrackets)
	}
}

func acceptReload(c *call) error {
	policy := c.subject()
	prefixes := slices.Concat(policy.Get("restartPrefixes").Items(), policy.Get("hotPrefixes").Items(), policy.Get("noopPrefixes").Items())
	if len(texts(prefixes...)) == 0 {
		return diag.Warningf("invalid-registration", "reload registration missing prefixes")
	}
	return acceptAnything(c)
}

func acceptNodeHostCommand(c *call) error {
	command := c.mustText(c.subject().Get("command"), "command")
	switch {
	case command == "":
		return invalid("node host command registration missing command")
	case command == "system.notify" && c.isBundled():
	case isReserved("node-command", command) || isReserved("private-node-command", command):
		return reserved("node host command reserved by core: %s", command)
	}
	if tool := c.arg(0).Get("agentTool"); tool != nil && !isAgentToolName(text(tool.Get("name"))) {
		c.report(diag.Warningf("invalid-agent-tool-name", "agents will not get node host command %s as a tool, because %s is no valid tool name", command, quoted(shown(tool.Get("name")))).
			WithFix("Start the name with a letter, and use at most 64 letters, digits, underscores and hyphens."))
	}
	return c.addFirst(command, ownerInBrackets)
}

func acceptNodeInvokePolicy(c *call) error {
	commands := texts(c.subject().Get("commands").Items()...)
	if len(commands) == 0 {
		return invalid("node invoke policy registration missing commands")
	}
	for _, command := range commands {
		if isReserved("private-node-command", command) {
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
