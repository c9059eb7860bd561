package registry

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var (
	controlUISurfaces = []string{"session", "tool", "run", "settings", "tab", "widget", "link-reader"}
	isTabSlug         = pattern(`[a-z0-9]+(-[a-z0-9]+)*`)
	isHostName        = pattern(`[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\.[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)*`)
	isMethodName      = pattern(`[a-zA-Z][a-zA-Z0-9_.-]{0,127}`)
	isWidgetKind      = pattern(`[a-z][a-z0-9-]{0,31}`)
	isWidgetSurface   = pattern(`[a-z][a-z0-9._-]{0,63}`)
)

func acceptControlUIDescriptor(c *call) error {
	descriptor := c.subject()
	id, surface := text(descriptor.Get("id")), cmp.Or(descriptor.Get("surface").Text(), "session")
	placement, slug, path := text(descriptor.Get("placement")), descriptor.Get("slug"), descriptor.Get("path")
	nativeRoute := strings.HasPrefix(placement, "route:")
	unknown := unknownScope(texts(descriptor.Get("requiredScopes").Items()...))
	switch {
	case id == "" || text(cmp.Or(descriptor.Get("label"), descriptor.Get("name"))) == "" || !slices.Contains(controlUISurfaces, surface),
		!isOptionalText(descriptor.Get("description")) || !isOptionalText(descriptor.Get("placement")) || !isOptionalTextList(descriptor.Get("requiredScopes")):
		return invalid("control UI descriptor registration requires id, surface, label, and valid optional fields")
	case unknown != "":
		return invalid("control UI descriptor requiredScopes contains unknown operator scope: %s", unknown)
	case nativeRoute && (!c.isBundled() || placement != "route:"+c.plugin.ID):
		return untrusted("native Control UI route placement must be owned by its bundled plugin: %s", placement)
	case slug != nil && (!isTabSlug(slug.Text()) || len(slug.Text()) > 64 || surface != "tab" || nativeRoute || slices.Contains(tabSlugs, slug.Text())):
		return invalid("control UI descriptor slug requires an unreserved lowercase alphanumeric/hyphen segment of at most 64 characters on a tab without native route placement: %s", id)
	case slug != nil && c.owner("tab slug", slug.Text()) != "":
		return duplicate("control UI tab slug already registered by %s: %s", c.owner("tab slug", slug.Text()), slug.Text())
	case !isPlainJSON(descriptor.Get("schema")):
		return invalid("control UI descriptor schema must be JSON-compatible: %s", id)
	case c.hasOwn(id):
		return duplicate("control UI descriptor already registered: %s", id)
	case (surface == "link-reader") != (descriptor.Get("linkReader") != nil) || surface == "link-reader" && !isLinkReader(descriptor.Get("linkReader")):
		return invalid("link-reader descriptors require bounded exact hosts, an anchored pathPattern, and method names")
	case path != nil && !isLocalPath(text(path)):
		return invalid("control UI descriptor path must be a gateway-local absolute path: %s", id)
	}
	if slug != nil {
		c.claim("tab slug", slug.Text())
	}
	registration := c.add(id)
	if registration.Detail = surface; surface == "tab" {
		registration.tabPath = text(path)
		c.checkTabFields(id, descriptor)
	}
	return nil
}

// checkTabFields reports what the host drops without a word.
func (c *call) checkTabFields(id string, tab value) {
	group, order := tab.Get("group"), tab.Get("order")
	if fault := listed(
		when(!isOptionalText(tab.Get("icon")), "icon must be a name"),
		when(group != nil && group.Text() != "control" && group.Text() != "agent", `group must be "control" or "agent"`),
		when(order != nil && order.Kind() != jsonedit.Number, "order must be a number"),
	); fault != "" {
		c.warnf("tab-field-ignored", "tab %s has fields that OpenClaw ignores: %s", id, fault)
	}
}

// checkTabPaths runs once a plugin has registered everything, as a tab may come before its route.
func (r *Registry) checkTabPaths(plugin *Loaded) {
	for _, tab := range plugin.Registrations {
		path, _, _ := strings.Cut(tab.tabPath, "?")
		if path != "" && !slices.ContainsFunc(r.routes, func(own *Route) bool { return own.Registration.Plugin == plugin && own.Covers(path) }) {
			plugin.report(diag.Warningf("tab-without-route", "tab %s opens %s, which is on none of this plugin's routes", tab.Names[0], path), tab.stack)
		}
	}
}

func isLocalPath(path string) bool {
	return strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//") && !strings.HasPrefix(path, `/\`)
}

func isLinkReader(reader value) bool {
	hosts, paths := reader.Get("hosts").Items(), reader.Get("pathPattern").Text()
	isOptionalMethod := func(key string) bool { return reader.Get(key) == nil || isMethodName(reader.Get(key).Text()) }
	return len(hosts) > 0 && len(hosts) <= 16 && !slices.ContainsFunc(hosts, func(host value) bool { return !isHostName(host.Text()) }) &&
		len(paths) <= 1024 && strings.HasPrefix(paths, "^") && strings.HasSuffix(paths, "$") &&
		isMethodName(reader.Get("detailMethod").Text()) && isOptionalMethod("previewMethod") && isOptionalMethod("imageMethod")
}

func acceptWidgetPresenter(c *call) error {
	presenter := c.subject()
	target, description := presenter.Get("target").Text(), text(presenter.Get("description"))
	kinds, limit := presenter.Get("capabilities", "sourceKinds"), presenter.Get("capabilities", "maxSourceBytes")
	inChannel := target == "current_channel" && hasFunctions(presenter, "match") && kinds.Len() > 0 && isOptionalTextList(kinds) &&
		(limit == nil || limit.Number() >= 1)
	if target != "node_panel" && !inChannel || description == "" || utf8.RuneCountInString(description) > 160 || !hasFunctions(presenter, "availability", "present") {
		return invalid("invalid widget presenter registration")
	}
	if owner := c.claim(c.method.thing, target); owner != "" && !inChannel {
		return duplicate("widget presenter already registered for %s (%s)", target, owner)
	}
	c.add(target)
	return nil
}

func acceptBoardWidgetKind(c *call) error {
	definition := c.subject()
	kind, label, surface := text(definition.Get("kind")), text(definition.Get("label")), text(definition.Get("resources", "surface"))
	paths := definition.Get("resources", "paths")
	fault := cmp.Or(
		when(!isWidgetKind(kind) || slices.Contains([]string{"html", "mcp-app", "plugin"}, kind), "kind "+quoted(kind)+" is invalid or reserved"),
		when(label == "" || utf8.RuneCountInString(label) > 80, "label must contain 1-80 characters"),
		when(!isWidgetSurface(surface), "resource surface "+quoted(surface)+" is invalid"),
		when(!areResourcePaths(paths), "resource paths must be 1-8 unique gateway-local absolute paths"),
		when(!hasFunctions(definition, "validateSource", "composeDocument"), "validateSource and composeDocument callbacks are required"),
		when(!isOptionalFunction(definition.Get("resources", "readPublicResource")), "readPublicResource must be a function"),
		when(c.owner(c.method.thing, kind) != "", "duplicate kind "+quoted(kind)),
	)
	if fault != "" {
		c.throwf("PluginDashboardDeclarationError", "invalid board widget content kind for plugin %s: %s", quoted(c.plugin.ID), fault)
	}
	return c.addFirst(kind, ownerInBrackets)
}

func areResourcePaths(paths value) bool {
	return paths.Kind() == jsonedit.Array && paths.Len() >= 1 && paths.Len() <= 8 && len(texts(paths.Items()...)) == paths.Len() &&
		!slices.ContainsFunc(paths.Items(), func(path value) bool { return len(path.Text()) > 256 || !isLocalPath(path.Text()) })
}
