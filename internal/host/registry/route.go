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

	canonical string
}

// NewRoute returns a route whose path starts with a slash.
func NewRoute(path, match, auth string) *Route {
	path = "/" + strings.TrimPrefix(path, "/")
	return &Route{Path: path, Match: cmp.Or(match, "exact"), Auth: auth, canonical: CanonicalPath(path)}
}

func (r *Route) takesPlaceOf(other *Route) bool {
	return r.Match == other.Match && r.canonical == other.canonical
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
	return r.covers(CanonicalPath(requested))
}

func (r *Route) overlaps(other *Route) bool {
	return r.covers(other.canonical) || other.covers(r.canonical)
}

func (r *Route) covers(canonical string) bool {
	rest, found := strings.CutPrefix(canonical, r.canonical)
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
