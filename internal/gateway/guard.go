package gateway

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

var loopbackNames = []string{"127.0.0.1", "localhost", "::1"}

// isForeign reports a request that a web page elsewhere has sent, or that came by a name which merely resolves to us.
func isForeign(r *http.Request) bool {
	if !slices.Contains(loopbackNames, strings.ToLower((&url.URL{Host: r.Host}).Hostname())) {
		return true
	}
	return slices.ContainsFunc(r.Header.Values("Origin"), func(origin string) bool { return !isOwnOrigin(origin, r.Host) })
}

// isOwnOrigin goes by the port that the client used, which differs from ours behind a forwarded one.
func isOwnOrigin(origin, host string) bool {
	parsed, err := url.Parse(strings.ToLower(origin))
	return err == nil && parsed.Scheme == "http" && slices.Contains(loopbackNames, parsed.Hostname()) && parsed.Port() == (&url.URL{Host: host}).Port()
}

func (s *Server) isToken(shown string) bool {
	return subtle.ConstantTimeCompare([]byte(shown), []byte(s.options.Token)) == 1
}

func (s *Server) hasToken(r *http.Request) bool {
	scheme, shown, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && s.isToken(strings.TrimSpace(shown))
}

// refuses answers a request that has no credential or is foreign.
func refuses(x *exchange, hasCredential bool) bool {
	switch {
	case !hasCredential:
		x.sendError(http.StatusUnauthorized, "unauthorized", "Unauthorized")
	case isForeign(x.request):
		x.sendError(http.StatusForbidden, "forbidden", "Foreign Origin or Host")
	default:
		return false
	}
	return true
}
