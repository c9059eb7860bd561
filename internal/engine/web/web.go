// Package web backs with Go libraries the builtins that only compute: bytes and text, URLs, hashes and locales.
package web

import "openclaw/internal/engine/bridge"

// Handlers returns the operations of one session.
func Handlers() bridge.Handlers {
	return bridge.Handlers{}
}
