package registry

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
)

// A Route is where a plugin answers HTTP.
type Route struct {
	Path, Match, Auth string
	Registration      *Registration
}

// Routes returns those that match a request's path, in the order in which they are tried.
func (r *Running) Routes(requested string) (matching []*Route) {
	matching = slices.DeleteFunc(append(r.added.all(), r.registeredRoutes()...), func(route *Route) bool { return !route.Covers(requested) })
	// "exact" sorts before "prefix".
	slices.SortStableFunc(matching, func(a, b *Route) int { return cmp.Or(cmp.Compare(a.Match, b.Match), len(b.Path)-len(a.Path)) })
	return matching
}

func (r *Running) registeredRoutes() (routes []*Route) {
	for _, registration := range r.Of("registerHttpRoute") {
		routes = append(routes, registration.route)
	}
	return routes
}

// Covers reports whether a request for a path would match the route.
func (r *Route) Covers(requested string) bool {
	rest, found := strings.CutPrefix(CanonicalPath(requested), CanonicalPath(r.Path))
	return found && (rest == "" || r.Match == "prefix" && (rest[0] == '/' || rest[0] == '%'))
}

// CanonicalPath sees through case, escapes at any depth, dot segments and extra slashes.
func CanonicalPath(written string) string {
	for {
		decoded, err := url.PathUnescape(written)
		if err != nil || decoded == written {
			return path.Clean(strings.ToLower("/" + strings.ReplaceAll(written, `\`, "/")))
		}
		written = decoded
	}
}
