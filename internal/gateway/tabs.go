package gateway

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

const grantLifetime = 5 * time.Minute

//go:embed page.html
var page string

func servePage(x *exchange) {
	x.writer.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
	x.send(http.StatusOK, "text/html", page)
}

// A tab is a Control UI descriptor as the hello announces it.
type tab struct {
	PluginID            string          `json:"pluginId"`
	ID                  string          `json:"id"`
	Label               string          `json:"label"`
	Description         string          `json:"description,omitempty"`
	Icon                string          `json:"icon,omitempty"`
	Group               string          `json:"group,omitempty"`
	Order               *jsonedit.Value `json:"order,omitempty"`
	Slug                string          `json:"slug,omitempty"`
	Path                string          `json:"path,omitempty"`
	RequiresGatewayAuth bool            `json:"requiresGatewayAuth,omitempty"`

	// guarded is the plugin's own gateway-auth route that serves Path, if there is one.
	guarded *registry.Route
}

func (g *generation) tabsFor(held scopes) (tabs []tab) {
	for _, registration := range g.Of("registerControlUiDescriptor") {
		descriptor := registration.Arg(0)
		if descriptor.Get("surface").Text() != "tab" || held.missing(descriptor.Get("requiredScopes").Strings()...) != "" {
			continue
		}
		text := func(key string) string { return host.Trimmed(descriptor.Get(key)) }
		t := tab{
			PluginID: registration.Plugin.ID, ID: text("id"), Label: cmp.Or(text("label"), text("name")),
			Description: text("description"), Icon: text("icon"), Slug: text("slug"), Path: text("path"),
		}
		if group := text("group"); group == "control" || group == "agent" {
			t.Group = group
		}
		if order := descriptor.Get("order"); order.Kind() == jsonedit.Number {
			t.Order = order
		}
		path, _, _ := strings.Cut(t.Path, "?")
		if routes := g.Routes(path); path != "" && len(routes) > 0 && routes[0].Auth == "gateway" && routes[0].Registration.Plugin == registration.Plugin {
			t.guarded, t.RequiresGatewayAuth = routes[0], true
		}
		tabs = append(tabs, t)
	}
	slices.SortStableFunc(tabs, func(a, b tab) int {
		return cmp.Or(cmp.Compare(a.Order.Number(), b.Order.Number()), cmp.Compare(a.Label, b.Label))
	})
	return tabs
}

// serveGrants trades the token for a cookie for each tab's route, since a frame cannot send a header.
func (s *Server) serveGrants(x *exchange) {
	if refuses(x, s.hasToken(x.request)) {
		return
	}
	g, err := s.admit(x.request.Context())
	if err != nil {
		x.sendText(http.StatusServiceUnavailable)
		return
	}
	defer g.work.Done()
	var granted []*registry.Route
	tabs, grants := append([]tab{}, g.tabsFor(scopes{adminScope})...), []object{}
	for _, t := range tabs {
		if route := t.guarded; route != nil && !slices.Contains(granted, route) {
			granted, grants = append(granted, route), append(grants, object{"pluginId": t.PluginID, "path": route.Path, "match": route.Match})
			http.SetCookie(x.writer, &http.Cookie{
				Name: s.cookieName(), Value: s.grant(route, time.Now().Add(grantLifetime).Unix()), Path: route.Path,
				MaxAge: int(grantLifetime.Seconds()), HttpOnly: true, SameSite: http.SameSiteStrictMode,
			})
		}
	}
	x.writer.Header().Set("Cache-Control", "no-store")
	x.sendJSON(http.StatusOK, object{"pluginFrameGrants": grants, "tabs": tabs})
}

// cookieName has the port, because browsers share a host's cookies among its ports.
func (s *Server) cookieName() string {
	return "openclaw_tab_" + strconv.Itoa(s.port)
}

func (s *Server) grant(route *registry.Route, expiry int64) string {
	signature := hmac.New(sha256.New, []byte(s.grantKey))
	_, _ = fmt.Fprintf(signature, "%q %q %q %d", route.Registration.Plugin.ID, route.Path, route.Match, expiry)
	return strconv.FormatInt(expiry, 10) + "." + hex.EncodeToString(signature.Sum(nil))
}

// isGranted reports whether a cookie lets the request read a route: the tab's own, or one of the same plugin below it.
func (s *Server) isGranted(r *http.Request, route *registry.Route, matching []*registry.Route) bool {
	if r.Method != http.MethodGet && r.Method != http.MethodHead || isUpgrade(r) {
		return false
	}
	for _, cookie := range r.CookiesNamed(s.cookieName()) {
		written, _, _ := strings.Cut(cookie.Value, ".")
		expiry, _ := strconv.ParseInt(written, 10, 64)
		for _, root := range matching {
			if root.Registration.Plugin == route.Registration.Plugin && time.Now().Unix() < expiry && hmac.Equal([]byte(cookie.Value), []byte(s.grant(root, expiry))) {
				return true
			}
		}
	}
	return false
}
