package terminal

import "strings"

// A Cell is one field of a table. An empty Style is plain text.
type Cell struct {
	Text  string
	Style Style
}

// Table prints rows in aligned columns, each on one line.
func (p *Printer) Table(indent string, rows [][]Cell) {
	oneLine := strings.NewReplacer("\n", " ", "\t", " ")
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if i < len(row)-1 {
				widths[i] = max(widths[i], len(blank(p.plain(oneLine.Replace(cell.Text)))))
			}
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			text := p.plain(oneLine.Replace(cell.Text))
			padding := strings.Repeat(" ", max(widths[i]-len(blank(text)), 0)+2)
			if cell.Style != "" && text != "" {
				text = p.Paint(cell.Style, text).text
			}
			line.WriteString(text + padding)
		}
		p.Linef("%s", Styled{strings.TrimRight(indent+line.String(), " ")})
	}
}
