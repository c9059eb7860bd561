package engine

import (
	"strings"
	"time"

	"openclaw/internal/diag"
)

// The limits on a plugin's code.
const (
	DefaultTimeout = 20 * time.Second
	// NoTimeout stands for no limit.
	NoTimeout = 365 * 24 * time.Hour
	MaxMemory = 512 << 20
	// MaxNodeMemory bounds the whole process, in which the installed SDK takes several hundred MiB.
	MaxNodeMemory = 1 << 30
	// MaxCallDepth is about what Node allows.
	MaxCallDepth = 10_000
)

// Limit returns a time limit on the plugin's code, which is lifted if a debugger may pause it.
func (o Options) Limit(limit time.Duration) time.Duration {
	if o.Debugger != nil {
		return NoTimeout
	}
	return limit
}

func timeLimit(timeout time.Duration) *diag.Diagnostic {
	return diag.Errorf("time-limit", "the plugin was still running at the time limit of %s", timeout).
		WithFix("Look for an endless loop, or raise the limit with --timeout.")
}

func memoryLimit(limit int) *diag.Diagnostic {
	return diag.Errorf("memory-limit", "the plugin went past the memory limit of %d MiB", limit>>20)
}

func neverSettled() *diag.Diagnostic {
	return diag.Errorf("never-settled", "the plugin waits for a promise that nothing will settle")
}

// isFatalAllocation recognises the line with which V8 gives up.
func isFatalAllocation(printed string) bool {
	return strings.HasPrefix(printed, "FATAL ERROR: ") && strings.Contains(printed, "out of memory") ||
		strings.HasPrefix(printed, "# Fatal JavaScript invalid size error")
}

// limitBehind recognises the errors with which QuickJS and V8 report a limit.
func (s *Session) limitBehind(errorText string) *diag.Diagnostic {
	switch {
	case errorText == "InternalError: out of memory" || errorText == "InternalError: string too long":
		return memoryLimit(MaxMemory)
	case s.options.Engine == Node && (errorText == "RangeError: Invalid string length" || errorText == "RangeError: Array buffer allocation failed"):
		return memoryLimit(MaxNodeMemory)
	case strings.HasSuffix(errorText, "Error: stack overflow") || errorText == "RangeError: Maximum call stack size exceeded":
		return diag.Errorf("stack-limit", "the plugin went past the stack limit of %d nested calls", MaxCallDepth).
			WithFix("Look for recursion that never ends.")
	}
	return nil
}
