package gateway

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"openclaw/internal/diag"
)

// A route is where a plugin answers HTTP.
type route struct {
	path, match, auth string
	owner             *Loaded
}

func acceptHTTPRoute(c *call) error {
	params := c.subject()
	r := route{path: text(params.Get("path")), match: cmp.Or(params.Get("match").Text(), "exact"), auth: params.Get("auth").Text(), owner: c.plugin}
	if r.path == "" {
		return diag.Warningf("invalid-registration", "http route registration missing path")
	}
	r.path = "/" + strings.TrimPrefix(r.path, "/")
	if r.auth != "gateway" && r.auth != "plugin" {
		return invalid("http route registration missing or invalid auth: %s", r.path).WithFix(`Set auth to "gateway" or "plugin".`)
	}
	for _, other := range c.registry.routes {
		if other.auth != r.auth && (other.covers(r.path) || r.covers(other.path)) {
			return duplicate("http route overlap rejected: %s (%s, %s) overlaps %s (%s, %s) owned by %s",
				r.path, r.match, r.auth, other.path, other.match, other.auth, other.ownerText())
		}
	}
	same := slices.IndexFunc(c.registry.routes, func(other route) bool {
		return other.match == r.match && canonicalPath(other.path) == canonicalPath(r.path)
	})
	switch {
	case same < 0:
		c.registry.routes = append(c.registry.routes, r)
		c.add(r.path).Detail = r.match + ", " + r.auth + " auth"
	case c.registry.routes[same].owner == c.plugin:
	case params.Get("replaceExisting").IsTruthy():
		return duplicate("http route replacement rejected: %s (%s) owned by %s", r.path, r.match, c.registry.routes[same].ownerText())
	default:
		return duplicate("http route already registered: %s (%s) by %s", r.path, r.match, c.registry.routes[same].ownerText())
	}
	return nil
}

func (r route) ownerText() string {
	return r.owner.ID + " (" + r.owner.Source + ")"
}

// covers reports whether a request for a path would match the route.
func (r route) covers(requested string) bool {
	rest, found := strings.CutPrefix(canonicalPath(requested), canonicalPath(r.path))
	return found && (rest == "" || r.match == "prefix" && (rest[0] == '/' || rest[0] == '%'))
}

// canonicalPath sees through case, escapes at any depth, dot segments and extra slashes.
func canonicalPath(written string) string {
	for {
		decoded, err := url.PathUnescape(written)
		if err != nil || decoded == written {
			return path.Clean(strings.ToLower("/" + strings.ReplaceAll(written, `\`, "/")))
		}
		written = decoded
	}
}
