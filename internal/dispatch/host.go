// Package dispatch plays the host's side towards running plugins: it fires their hooks and calls their tools.
package dispatch

import (
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/gateway"
	"openclaw/internal/jsonedit"
)

// The agent and session on whose behalf everything happens, unless a caller names others.
const (
	DefaultAgent   = "main"
	DefaultSession = "agent:main:main"
)

// A Host may be used from many goroutines.
type Host struct {
	*gateway.Running
	// Report is told of each failure that the host would only log.
	Report func(*diag.Diagnostic)

	// plainTools holds the *Tool of each registration that is no factory.
	plainTools sync.Map
}

type value = *jsonedit.Value

// orElse is JavaScript's ?? operator.
func orElse(first, second value) value {
	if first.Kind() <= jsonedit.Null {
		return second
	}
	return first
}

// overlaid is JavaScript's {...base, ...over}.
func overlaid(base, over value) value {
	merged := base.CopyObject()
	for key, member := range over.Members() {
		merged.Set(key, member)
	}
	return merged
}

func isFunction(copied value) bool {
	return copied.Get("$function") != nil
}
