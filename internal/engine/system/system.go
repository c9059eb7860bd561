// Package system backs Node's globals and builtin modules with Go libraries, for the embedded engine.
package system

import (
	"io"

	"openclaw/internal/engine/bridge"
)

// Options connect the builtins to a session.
type Options struct {
	// Console receives what the plugin prints.
	Console io.Writer
	// Observe is told every path that the plugin reads or looks for.
	Observe func(path string)
}

// Handlers returns the operations of one session.
func Handlers(options Options) bridge.Handlers {
	return bridge.Handlers{
		"print": bridge.Handle(func(text string) (int, error) { return io.WriteString(options.Console, text) }),
	}
}
