package gateway

import (
	"net/http"
	"slices"
	"sync"

	"openclaw/internal/host/registry"
)

// channelRoutes need the gateway's credential, whatever a plugin has asked for.
var channelRoutes = registry.NewRoute("/api/channels", "prefix", "")

// serveRoutes reports whether the request has been answered.
func (s *Server) serveRoutes(x *exchange) bool {
	g, err := s.admit(x.request.Context())
	if err != nil {
		x.sendText(http.StatusServiceUnavailable)
		return true
	}
	x.leave = sync.OnceFunc(g.work.Done)
	defer x.leave()
	// Auth and routing go by the same reading of the path, so no spelling of it can reach a handler unchecked.
	path := x.request.URL.EscapedPath()
	routes := g.Routes(path)
	if channelRoutes.Covers(path) || slices.ContainsFunc(routes, func(route *registry.Route) bool { return route.Auth == "gateway" }) {
		hasToken := s.hasToken(x.request)
		if !hasToken {
			routes = slices.DeleteFunc(slices.Clone(routes), func(route *registry.Route) bool { return !s.isGranted(x.request, route, routes) })
		}
		if refuses(x, hasToken || len(routes) > 0) {
			return true
		}
	}
	if len(routes) == 0 {
		return false
	}
	if isUpgrade(x.request) {
		return slices.ContainsFunc(routes, func(route *registry.Route) bool { return x.offerUpgrade(g, route) })
	}
	data, err := x.requestData()
	if err != nil {
		x.sendText(http.StatusBadRequest)
		return true
	}
	return slices.ContainsFunc(routes, func(route *registry.Route) bool { return x.offer(g, route, data) })
}
