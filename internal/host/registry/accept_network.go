package registry

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/release"
)

const adminScope = "operator.admin"

var adminNamespaces = []string{"config.", "exec.approvals.", "wizard.", "update."}

func acceptGatewayMethod(c *call) error {
	name := c.mustText(c.arg(0), "the method's name")
	if name == "" {
		return nil
	}
	// Only a gateway hands its own methods to the loader. The host's inspect and doctor load without one.
	if c.plugin.Mode != Discovery && c.plugin.Mode != ToolDiscovery && c.plugin.Release.Has(release.GatewayMethods, name) {
		return reserved("gateway method already registered: %s", name).WithFix("OpenClaw has a method of this name. Start yours with the plugin's id.")
	}
	if owner := c.claim(c.method.thing, name); owner != "" {
		return duplicate("gateway method already registered: %s", name).WithFix("The plugin %s registered it first.", owner)
	}
	scope := cmp.Or(c.arg(2).Get("scope").Text(), adminScope)
	if scope != adminScope && slices.ContainsFunc(adminNamespaces, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		c.warnf("scope-coerced", "gateway method scope coerced to operator.admin for reserved core namespace: %s", name)
		scope = adminScope
	}
	c.add(name).Detail = scope
	return nil
}

func acceptSessionCatalog(c *call) error {
	id, label := c.mustText(c.subject().Get("id"), "id"), c.mustText(c.arg(0).Get("label"), "label")
	if id == "" || label == "" {
		return invalid("session catalog requires non-empty id and label")
	}
	return c.addFirst(id, ownerInBrackets)
}

// acceptDiscussionProvider lets a plugin replace its own provider. The first plugin's stays the default.
func acceptDiscussionProvider(c *call) error {
	id := text(c.subject().Get("id"))
	if owner := c.claim(c.method.thing, ""); c.isForeign(owner) {
		c.warnf("discussion-provider-unused", "session discussion provider %s is not the default, because the plugin %s registered one first", id, owner)
	}
	c.add(id)
	return nil
}

func acceptGatewayAccessPolicy(c *call) error {
	if !hasFunctions(c.subject(), "authorize") {
		return invalid("Gateway access policy requires an authorize handler")
	}
	return acceptAnything(c)
}

func acceptMCPResolver(c *call) error {
	server := text(c.arg(0).Get("serverName"))
	if server == "" || !hasFunctions(c.arg(0), "resolve") {
		return invalid("MCP server connection resolver registration missing serverName or resolve")
	}
	switch owner := c.claim(c.method.thing, server); {
	case c.isForeign(owner):
		return duplicate(`MCP server connection resolver for "%s" rejected: already registered by plugin "%s"`, server, owner)
	case owner == "":
		c.add(server)
	default:
		own := c.plugin.Of(c.method.name)
		c.replace(own[slices.IndexFunc(own, func(earlier *Registration) bool { return earlier.Names[0] == server })])
	}
	return nil
}
