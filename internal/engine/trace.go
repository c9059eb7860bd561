package engine

import (
	"cmp"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/bundle"
	"openclaw/internal/js/resolve"
)

// maxFrames bounds one stack. The rest of it is counted.
const maxFrames = 50

// traceOf returns an exception's stack and causes in the author's source.
func (s *Session) traceOf(t *thrown) diag.Trace {
	trace := diag.Trace{Stack: s.authorFrames(t)}
	for _, cause := range t.Causes {
		trace.Causes = append(trace.Causes, diag.Cause{Message: cause.Text, Trace: s.traceOf(cause)})
	}
	return trace
}

// authorFrames leaves out our own frames and Node's, and folds those of packages and of recursion.
func (s *Session) authorFrames(t *thrown) (stack []diag.Frame) {
	fold := func(name string) {
		if len(stack) == 0 || stack[len(stack)-1].Folded == 0 || stack[len(stack)-1].Package != name {
			stack = append(stack, diag.Frame{Package: name})
		}
		stack[len(stack)-1].Folded++
	}
	var previous frame
	for text := range strings.Lines(t.Stack) {
		f, ok := s.parseFrame(text, t.Classes)
		switch {
		case !ok:
			continue
		case len(stack) >= maxFrames:
			fold("")
		case f.module.Origin != bundle.Own:
			fold(packageOf(f.module))
		case f == previous:
			fold("")
		default:
			// A frame in one of esbuild's helpers maps to no line.
			if position := f.module.Position(f.line, f.column); position.Line > 0 {
				stack = append(stack, diag.Frame{Function: functionName(f.function), Position: position})
			}
		}
		previous = f
	}
	return stack
}

func packageOf(m *bundle.Module) string {
	if m.Origin == bundle.SDK {
		return "openclaw"
	}
	parts := strings.Split(filepath.ToSlash(m.File), "/node_modules/")
	name, _ := resolve.SplitSpecifier(parts[len(parts)-1])
	if len(parts) == 1 {
		name = ""
	}
	return cmp.Or(name, filepath.Dir(m.File))
}

// functionName drops what V8 adds to a name and QuickJS does not: the receiver's type and the property it was called by.
func functionName(name string) string {
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "new "), " [as ")
	return strings.TrimSuffix(name[strings.LastIndexByte(name, '.')+1:], "<anonymous>")
}
