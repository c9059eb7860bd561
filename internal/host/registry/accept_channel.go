package registry

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var (
	chatTypes              = []string{"direct", "group", "channel", "thread"}
	isInteractiveNamespace = pattern(`[A-Za-z0-9._-]+`)
)

func acceptChannel(c *call) error {
	channel := c.subject()
	if wrapped := channel.Get("plugin"); isRecord(wrapped) {
		channel = wrapped
	}
	id := text(channel.Get("id"))
	if channel.Get("id").Kind() == jsonedit.Number {
		id = shown(channel.Get("id"))
	}
	types := channel.Get("capabilities", "chatTypes").Items()
	switch {
	case id == "":
		return invalid("channel registration missing id")
	case len(types) == 0 || slices.ContainsFunc(types, func(t value) bool { return !slices.Contains(chatTypes, t.Text()) }):
		return invalid(`channel "%s" registration missing or invalid required capabilities.chatTypes`, id)
	case !hasFunctions(channel.Get("config"), "listAccountIds", "resolveAccount"):
		return invalid(`channel "%s" registration missing required config helpers`, id)
	}
	c.checkChannelMeta(id, channel.Get("meta"))
	setupOnly := c.plugin.Mode == SetupOnly || c.plugin.Mode == ToolDiscovery
	switch owner := c.claim("channel", id); {
	case c.isForeign(owner):
		c.plugin.lostChannel = true
		return duplicate("%s already registered: %s (%s)", cmp.Or(when(setupOnly, "channel setup"), "channel"), id, owner)
	case owner == "":
		c.add(id).Detail = when(setupOnly, "for set-up only")
	}
	return nil
}

func (c *call) checkChannelMeta(id string, meta value) {
	if metaID := text(meta.Get("id")); metaID != "" && metaID != id {
		c.warnf("channel-metadata", `channel "%s" meta.id mismatch ("%s"); using registered channel id`, id, metaID)
	}
	missing := slices.DeleteFunc([]string{"label", "selectionLabel", "docsPath", "blurb"}, func(key string) bool {
		return text(meta.Get(key)) != "" || key == "blurb" && meta.Get(key).Kind() == jsonedit.String
	})
	if len(missing) > 0 {
		c.warnf("channel-metadata", `channel "%s" registered incomplete metadata; filled missing %s`, id, strings.Join(missing, ", "))
	}
}

func acceptInteractiveHandler(c *call) error {
	namespace := c.mustText(c.subject().Get("namespace"), "namespace")
	key := strings.ToLower(text(c.arg(0).Get("channel"))) + ":" + namespace
	switch {
	case namespace == "":
		return diag.Warningf("invalid-registration", "Interactive handler namespace cannot be empty")
	case !isInteractiveNamespace(namespace):
		return diag.Warningf("invalid-registration", "Interactive handler namespace must contain only letters, numbers, dots, underscores, and hyphens")
	}
	if owner := c.claim(c.method.thing, key); owner != "" {
		return diag.Warningf("duplicate-registration", "Interactive handler namespace %q already registered by plugin %q", namespace, owner)
	}
	c.add(key)
	return nil
}
