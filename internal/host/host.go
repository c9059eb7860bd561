// Package host plays the host's side towards running plugins: it fires their hooks and calls their tools.
package host

import (
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// The agent and session on whose behalf everything happens, unless a caller names others.
const (
	DefaultAgent   = "main"
	DefaultSession = "agent:main:main"
)

// Options connect a host to its user. No function in them may call a plugin.
type Options struct {
	// Report is told of each failure that the host would only log.
	Report func(*diag.Diagnostic)
	// Log, if set, gets what plugins write to the loggers that they are handed, and what became of their actions.
	Log func(level, text string)
	// Cron is for jobs that outlast a reload.
	Cron *Cron
}

// A Host may be used from many goroutines.
type Host struct {
	*registry.Running
	Options

	// plainTools holds the *Tool of each registration that is no factory.
	plainTools sync.Map
	runs       runs
	// background delivers, in order, what a plugin has set off and does not wait for.
	background queue
}

// New returns the host of some running plugins.
func New(running *registry.Running, options Options) *Host {
	h := &Host{Running: running, Options: options}
	if h.Cron == nil {
		h.Cron = new(Cron)
	}
	if h.Log == nil {
		h.Log = func(string, string) {}
	}
	running.OnAction(h.act)
	return h
}

// Logger is a logger to hand to a plugin.
func (h *Host) Logger() map[string]any {
	return map[string]any{"debug": h.logAt("debug", ""), "info": h.logAt("info", ""), "warn": h.logAt("warn", ""), "error": h.logAt("error", "")}
}

func (h *Host) logAt(level, prefix string) engine.Callback {
	return engine.Hearing(func(args []value) { h.Log(level, prefix+Argument(args, 0).Text()) })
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
