package engine

import (
	"strings"
	"time"

	"openclaw/internal/diag"
)

// The limits on a plugin's code.
const (
	DefaultTimeout = 20 * time.Second
	MaxMemory      = 512 << 20
	// MaxCallDepth is about what Node allows.
	MaxCallDepth = 10_000
)

func timeLimit(timeout time.Duration) *diag.Diagnostic {
	return diag.Errorf("time-limit", "the plugin was still running at the time limit of %s", timeout).
		WithFix("Look for an endless loop, or raise the limit with --timeout.")
}

func memoryLimit() *diag.Diagnostic {
	return diag.Errorf("memory-limit", "the plugin went past the memory limit of %d MiB", MaxMemory>>20)
}

// limitBehind recognises the errors with which QuickJS reports a limit.
func limitBehind(errorText string) *diag.Diagnostic {
	switch {
	case errorText == "InternalError: out of memory" || errorText == "InternalError: string too long":
		return memoryLimit()
	case strings.HasSuffix(errorText, "Error: stack overflow"):
		return diag.Errorf("stack-limit", "the plugin went past the stack limit of %d nested calls", MaxCallDepth).
			WithFix("Look for recursion that never ends.")
	}
	return nil
}
