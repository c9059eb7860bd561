// Package system backs Node's globals and builtin modules with Go libraries, for the embedded engine.
// No operation in it can open a socket or start a process, and none changes a file unless the plugin is running.
package system

import (
	"io"
	"maps"
	"time"

	"openclaw/internal/engine/bridge"
	"openclaw/internal/engine/confine"
)

// Options connect the builtins to a session.
type Options struct {
	// Console receives what the plugin prints.
	Console io.Writer
	// Observe is told every path that the plugin reads or looks for.
	Observe func(path string)
	// Changing is told every path on the disk that the plugin is about to change.
	Changing func(path string)
	// Live lets changes reach the disk.
	Live bool
	// ReadOnly, if set, is a folder that no change reaches, unless it is inside Root.
	ReadOnly, Root string
	// Env are variables that the plugin sees in place of ours.
	Env map[string]string
	// Guard hides files and variables, and refuses changes.
	Guard *confine.Guard
}

// Handlers returns the operations of one session.
func Handlers(options Options) bridge.Handlers {
	start := time.Now()
	handlers := bridge.Handlers{
		"print":            bridge.Handle(func(text string) (int, error) { return io.WriteString(options.Console, text) }),
		"clock":            query(func() float64 { return float64(time.Since(start)) / float64(time.Millisecond) }),
		"builtin.missing":  bridge.Handle(missingName),
		"builtin.shape":    bridge.Handle(shapeOf),
		"net.parseAddress": bridge.Handle(parseAddress),
		"glob.match":       bridge.Handle(matchGlob),
	}
	maps.Copy(handlers, machineHandlers(func() map[string]string { return options.Guard.Environment(options.Env) }))
	var backing fileSystem = fenced{disk{options.Observe}, options.ReadOnly, options.Root, options.Changing}
	if !options.Live {
		backing = newOverlay(options.Observe, options.Guard)
	} else if options.Guard.HideHome {
		backing = guarded{backing, options.Guard}
	}
	maps.Copy(handlers, fileHandlers(backing))
	return handlers
}

// query adapts a function that takes nothing and cannot fail.
func query[Response any](answer func() Response) bridge.Handler {
	return func([]byte) (any, error) { return answer(), nil }
}
