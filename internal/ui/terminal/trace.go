package terminal

import (
	"fmt"
	"strings"

	"openclaw/internal/diag"
)

// maxCauseRunes bounds the text of a cause, which may be a whole response.
const maxCauseRunes = 500

// Trace prints a stack and its causes. A stack that is only the place already shown is left out.
func (p *Printer) Trace(indent string, trace diag.Trace, shown diag.Position) {
	if len(trace.Stack) != 1 || trace.Stack[0].Where() != shown.Where() {
		p.frames(indent, trace.Stack)
	}
	p.causes(indent, trace)
}

func (p *Printer) causes(indent string, trace diag.Trace) {
	for i, cause := range trace.Causes {
		label, text := "caused by", p.Hidden(cause.Message)
		if len(trace.Causes) > 1 {
			label += fmt.Sprintf(" (%d of %d)", i+1, len(trace.Causes))
		}
		if runes := []rune(text); len(runes) > maxCauseRunes {
			text = string(runes[:maxCauseRunes]) + "…"
		}
		p.Linef("%s%s: %s", indent, label, strings.ReplaceAll(text, "\n", "\n  "+indent))
		p.frames(indent, withoutShared(cause.Stack, trace.Stack))
		p.causes(indent+"  ", cause.Trace)
	}
}

// withoutShared drops the outer frames that a cause has in common with the error above it.
func withoutShared(stack, above []diag.Frame) []diag.Frame {
	for len(stack) > 1 && len(above) > 0 && stack[len(stack)-1] == above[len(above)-1] {
		stack, above = stack[:len(stack)-1], above[:len(above)-1]
	}
	return stack
}

func (p *Printer) frames(indent string, stack []diag.Frame) {
	for _, frame := range stack {
		p.Linef("%s  %s", indent, p.Paint(Dim, frameText(frame)))
	}
}

func frameText(frame diag.Frame) string {
	frames := "frames"
	if frame.Folded == 1 {
		frames = "frame"
	}
	frame.File = ShortPath(frame.File)
	switch {
	case frame.Package != "":
		return fmt.Sprintf("… %d %s in %s", frame.Folded, frames, frame.Package)
	case frame.Folded > 0:
		return fmt.Sprintf("… %d more %s", frame.Folded, frames)
	case frame.Function == "":
		return "at " + frame.Where()
	}
	return "at " + frame.Function + " (" + frame.Where() + ")"
}
