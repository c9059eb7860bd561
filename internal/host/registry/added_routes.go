package registry

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"openclaw/internal/jsonedit"
)

// addedRoutes are those that plugins add and remove while they run, through the SDK's registerPluginHttpRoute.
type addedRoutes struct {
	mutex sync.Mutex
	list  []*addedRoute
}

type addedRoute struct {
	*Route
	// holders are the calls that share the route. It lasts until each has removed it.
	holders []int
}

func (a *addedRoutes) all() (routes []*Route) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for _, added := range a.list {
		routes = append(routes, added.Route)
	}
	return routes
}

// AddRoute takes the arguments of a call, as the host script copied and holds them. Its errors are the host's refusals.
func (r *Running) AddRoute(plugin *Loaded, held int, args *jsonedit.Value, stack string) error {
	params := args.Get("0")
	path := cmp.Or(text(params.Get("path")), text(params.Get("fallbackPath")))
	if path == "" {
		return errors.New("plugin: webhook path missing")
	}
	route := NewRoute(path, params.Get("match").Text(), params.Get("auth").Text())
	route.Registration = &Registration{Plugin: plugin, Method: "registerHttpRoute", Names: []string{route.Path}, call: &attempt{Held: held, Args: args}, stack: stack}
	r.added.mutex.Lock()
	defer r.added.mutex.Unlock()
	others := r.registeredRoutes()
	for _, added := range r.added.list {
		others = append(others, added.Route)
	}
	replaces, reuses := params.Get("replaceExisting").IsTruthy(), params.Get("reuseExistingSameOwner").IsTruthy()
	for _, other := range others {
		switch {
		case other.Auth != route.Auth && route.overlaps(other):
			return fmt.Errorf("plugin: route overlap denied at %s (%s, %s); overlaps %s (%s, %s) owned by %s",
				route.Path, route.Match, route.Auth, other.Path, other.Match, other.Auth, other.ownerText())
		case route.takesPlaceOf(other) && (other.Registration.Plugin.ID != plugin.ID || !replaces && !reuses):
			return fmt.Errorf("plugin: route conflict at %s (%s); owned by %s", route.Path, route.Match, other.ownerText())
		}
	}
	switch at := slices.IndexFunc(r.added.list, func(added *addedRoute) bool { return route.takesPlaceOf(added.Route) }); {
	case at < 0:
		r.added.list = append(r.added.list, &addedRoute{route, []int{held}})
	case replaces:
		r.added.list[at] = &addedRoute{route, []int{held}}
	default:
		r.added.list[at].holders = append(r.added.list[at].holders, held)
	}
	return nil
}

// RemoveRoute undoes one AddRoute.
func (r *Running) RemoveRoute(plugin *Loaded, held int) {
	r.added.mutex.Lock()
	defer r.added.mutex.Unlock()
	r.added.list = slices.DeleteFunc(r.added.list, func(added *addedRoute) bool {
		if added.Registration.Plugin.Session == plugin.Session {
			added.holders = slices.DeleteFunc(added.holders, func(holder int) bool { return holder == held })
		}
		return len(added.holders) == 0
	})
}
