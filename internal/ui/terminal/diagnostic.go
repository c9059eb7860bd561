package terminal

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/width"

	"openclaw/internal/diag"
)

// excerptReach is how much of a long line is shown on each side of the column, as bundles have very long lines.
const excerptReach = 80

// Diagnostic prints the cause, then the place with its line and stack, then the remedy.
func (p *Printer) Diagnostic(d *diag.Diagnostic) {
	style := map[diag.Severity]Style{diag.Error: Red, diag.Warning: Yellow, diag.Info: Cyan}[d.Severity]
	p.Linef("%s: %s %s", p.Paint(style, string(d.Severity)), indentLines(d.Message), p.Paint(Dim, "["+d.Code+"]"))
	if d.File != "" {
		shown := d.Position
		shown.File = ShortPath(d.File)
		p.Linef("  at %s", p.Paint(Bold, shown.Where()))
	}
	if strings.TrimSpace(d.LineText) != "" {
		before, after := excerpt(p.Hidden(d.LineText), d.Column)
		number := strconv.Itoa(d.Line)
		p.Linef("  %s %s", p.Paint(Dim, number+" |"), before+after)
		p.Linef("  %s %s%s", p.Paint(Dim, blank(number)+" |"), blank(Plain(before)), p.Paint(style, "^"))
	}
	p.Trace("  ", d.Trace, d.Position)
	if d.Fix != "" {
		p.Linef("  %s", indentLines(d.Fix))
	}
}

// ShortPath gives a path relative to the working directory when it lies inside it.
func ShortPath(path string) string {
	cwd, _ := os.Getwd()
	resolved, _ := filepath.EvalSymlinks(cwd)
	for _, base := range []string{cwd, resolved} {
		if relative, err := filepath.Rel(base, path); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return path
}

func indentLines(text string) string {
	return strings.ReplaceAll(text, "\n", "\n  ")
}

func excerpt(line string, column int) (before, after string) {
	units := utf16.Encode([]rune(line))
	at := min(max(column-1, 0), len(units))
	start, end := max(at-excerptReach, 0), min(at+excerptReach, len(units))
	before, after = string(utf16.Decode(units[start:at])), string(utf16.Decode(units[at:end]))
	if start > 0 {
		before = "…" + before
	}
	if end < len(units) {
		after += "…"
	}
	return before, after
}

// blank returns white space as wide as text is on a terminal.
func blank(text string) string {
	var space strings.Builder
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case r == '\t':
			space.WriteByte('\t')
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			space.WriteString("  ")
		default:
			space.WriteByte(' ')
		}
	}
	return space.String()
}
