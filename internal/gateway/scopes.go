package gateway

import "slices"

const (
	readScope    = "operator.read"
	writeScope   = "operator.write"
	pairingScope = "operator.pairing"
	adminScope   = "operator.admin"
)

// scopes are what a connection has asked for. The token entitles it to any.
type scopes []string

// missing returns the first of the required scopes that is neither held nor implied, or "".
func (s scopes) missing(required ...string) string {
	for _, scope := range required {
		if !slices.Contains(s, scope) && !slices.Contains(s, adminScope) && (scope != readScope || !slices.Contains(s, writeScope)) {
			return scope
		}
	}
	return ""
}

func (s scopes) refusal(required ...string) *failure {
	missing := s.missing(required...)
	if missing == "" {
		return nil
	}
	return &failure{"FORBIDDEN", "missing scope: " + missing, object{"code": "MISSING_SCOPE", "missingScope": missing, "requiredScopes": required}}
}
