package registry

import (
	_ "embed"
	"slices"
	"strings"
)

// reservedNames has a line for each kind of name that the host keeps for itself: the kind, a colon and the names.
//
//go:embed reserved.txt
var reservedNames string

func isReserved(kind, name string) bool {
	for line := range strings.Lines(reservedNames) {
		if names, found := strings.CutPrefix(line, kind+":"); found {
			return slices.Contains(strings.Fields(names), name)
		}
	}
	return false
}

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
