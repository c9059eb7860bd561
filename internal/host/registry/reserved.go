package registry

import (
	"slices"
	"strings"
)

// tabSlugs are the paths that the gateway serves itself.
var tabSlugs = strings.Fields("__openclaw __openclaw__ agent agents api approve ask focus health healthz j mcp-app-sandbox plugin plugins ready readyz sessions share startup startupz ui v1")

// objectKeys are those that every JavaScript object has.
var objectKeys = strings.Fields("__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__ __proto__ constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf")

var operatorScopes = []string{
	"operator.admin", "operator.read", "operator.write", "operator.sessions.read", "operator.sessions.write",
	"operator.approvals", "operator.questions", "operator.pairing", "operator.talk", "operator.talk.secrets",
}

// unknownScope returns the first of the scopes that is no operator scope, or "".
func unknownScope(scopes []string) string {
	for _, scope := range scopes {
		if !slices.Contains(operatorScopes, scope) {
			return scope
		}
	}
	return ""
}
