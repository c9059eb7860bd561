package registry

import (
	"slices"

	"openclaw/internal/diag"
)

func acceptHTTPRoute(c *call) error {
	params := c.subject()
	path := text(params.Get("path"))
	if path == "" {
		return diag.Warningf("invalid-registration", "http route registration missing path")
	}
	r := NewRoute(path, params.Get("match").Text(), params.Get("auth").Text())
	if r.Auth != "gateway" && r.Auth != "plugin" {
		return invalid("http route registration missing or invalid auth: %s", r.Path).WithFix(`Set auth to "gateway" or "plugin".`)
	}
	for _, other := range c.registry.routes {
		if other.Auth != r.Auth && r.overlaps(other) {
			return duplicate("http route overlap rejected: %s (%s, %s) overlaps %s (%s, %s) owned by %s",
				r.Path, r.Match, r.Auth, other.Path, other.Match, other.Auth, other.ownerText())
		}
	}
	same := slices.IndexFunc(c.registry.routes, r.takesPlaceOf)
	switch {
	case same < 0:
		r.Registration = c.add(r.Path)
		r.Registration.Detail, r.Registration.route = r.Match+", "+r.Auth+" auth", r
		c.registry.routes = append(c.registry.routes, r)
	case c.registry.routes[same].Registration.Plugin == c.plugin:
		c.replace(c.registry.routes[same].Registration)
	case params.Get("replaceExisting").IsTruthy():
		return duplicate("http route replacement rejected: %s (%s) owned by %s", r.Path, r.Match, c.registry.routes[same].ownerText())
	default:
		return duplicate("http route already registered: %s (%s) by %s", r.Path, r.Match, c.registry.routes[same].ownerText())
	}
	return nil
}

func (r *Route) ownerText() string {
	return r.Registration.Plugin.ID + " (" + r.Registration.Plugin.Source + ")"
}
