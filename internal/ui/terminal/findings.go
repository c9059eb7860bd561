package terminal

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
)

// maxPlaces bounds the further places that are listed for one cause.
const maxPlaces = 8

// Diagnostics prints each cause once, with all its places.
func (p *Printer) Diagnostics(list []*diag.Diagnostic) {
	for _, group := range diag.ByCause(list) {
		first := *group[0]
		if first.Fix = ""; first.Severity == diag.Info {
			first.LineText = ""
		}
		p.Diagnostic(&first)
		var remedies []string
		for i, d := range group {
			switch {
			case i == maxPlaces+1:
				p.Linef("  and %d more", len(group)-i)
			case i > 0 && i <= maxPlaces:
				p.furtherPlace(d, first.Message)
			}
			for _, related := range d.Related[:min(len(d.Related), maxPlaces)] {
				p.furtherPlace(&diag.Diagnostic{Position: related}, "")
			}
			for line := range strings.Lines(d.Fix) {
				if line = strings.TrimSuffix(line, "\n"); i == 0 || !slices.Contains(remedies, line) {
					remedies = append(remedies, line)
				}
			}
		}
		for _, line := range remedies {
			p.Linef("  %s", line)
		}
	}
}

func (p *Printer) furtherPlace(d *diag.Diagnostic, saidAlready string) {
	shown := d.Position
	shown.File = ShortPath(d.File)
	switch {
	case d.File == "":
		p.Linef("  also: %s", indentLines(d.Message))
	case d.Message == saidAlready:
		p.Linef("  also at %s", p.Paint(Bold, shown.Where()))
	default:
		p.Linef("  also at %s: %s", p.Paint(Bold, shown.Where()), indentLines(d.Message))
	}
}
