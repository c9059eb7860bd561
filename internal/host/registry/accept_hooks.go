package registry

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/hooks"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
)

func acceptTypedHook(c *call) error {
	name, options := shown(c.arg(0)), c.arg(2)
	if !c.plugin.Release.Has(release.Hooks, name) {
		if c.plugin.Release.Predates(release.Hooks, name) {
			return diag.Warningf("unknown-hook", `unknown typed hook "%s" ignored`, name).
				WithFix("OpenClaw %s does not have this hook yet. It is in %s.", c.plugin.Release, release.Describe(release.Hooks.With(name)))
		}
		return unknownHook(name)
	}
	if err := c.hookGate(name); err != nil {
		return err
	}
	if matcher := options.Get("matcher"); hooks.Table[name].TakesMatcher {
		c.checkMatcher(matcher)
	} else if matcher.IsTruthy() {
		c.warnf("matcher-ignored", "typed hook %q ignores tool matcher", name)
	}
	added := c.add(name)
	added.Priority = options.Get("priority")
	added.Detail = when(added.Priority != nil, "priority "+shown(added.Priority))
	return nil
}

func unknownHook(name string) error {
	const message = `unknown typed hook "%s" ignored`
	if successor, removed := release.Hooks.Successor(name); removed {
		return diag.Warningf("removed-hook", message, name).WithFix("OpenClaw no longer has this hook. %s", successor.Advice(""))
	}
	return diag.Warningf("unknown-hook", message, name).About(name)
}

func (c *call) hookGate(name string) error {
	seesConversation := c.plugin.Release.Has(release.ConversationHooks, name)
	setting := "plugins.entries." + c.plugin.ID + ".hooks."
	conversation := c.plugin.Settings.Get("hooks", "allowConversationAccess")
	switch {
	case c.plugin.Release.Has(release.PromptHooks, name) && c.plugin.Settings.Get("hooks", "allowPromptInjection").IsFalse():
		return diag.Warningf("hook-blocked", "typed hook %q blocked by %sallowPromptInjection=false", name, setting)
	case seesConversation && !c.isBundled() && !conversation.IsTrue():
		return diag.Warningf("hook-blocked", "typed hook %q blocked because non-bundled plugins must set %sallowConversationAccess=true", name, setting)
	case seesConversation && conversation.IsFalse():
		return diag.Warningf("hook-blocked", "typed hook %q blocked by %sallowConversationAccess=false", name, setting)
	}
	return nil
}

func acceptCustomHook(c *call) error {
	given := c.arg(0).Items()
	if c.arg(0).Kind() != jsonedit.Array {
		given = []value{c.arg(0)}
	}
	events := []string{}
	for _, item := range given {
		event := text(item)
		if c.plugin.Release.Has(release.Hooks, event) {
			c.warnf("typed-hook-as-custom", `hook event %q is dispatched by the typed hook runner only; api.registerHook registrations for it are not invoked. Use api.on(%q, ...) instead.`, event, event)
		}
		if event != "" {
			events = append(events, event)
		}
	}
	name := cmp.Or(c.arg(2).Get("entry", "hook", "name").Text(), text(c.arg(2).Get("name")))
	if name == "" && !c.plugin.Release.Enforces(release.NamedCustomHook) {
		return diag.Warningf("invalid-registration", "hook registration missing name")
	}
	if name == "" {
		c.throwf("Error", "hook registration missing name")
	}
	if owner := c.claim("hook", name); owner != "" {
		return duplicate("hook already registered: %s (%s)", name, owner)
	}
	slices.Sort(events)
	added := c.add(name)
	added.Events, added.Detail = events, strings.Join(events, ", ")
	return nil
}
