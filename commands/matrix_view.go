package commands

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/inspect"
	"openclaw/internal/ui/terminal"
)

// modeMatrix has a column for each mode and a row for each thing that any of them registers.
func (o *output) modeMatrix(reports inspect.ByMode) {
	o.heading(reports[0])
	// Two header lines keep six columns within a narrow terminal.
	rows := []row{{plain("")}, {plain("")}, {dim("status")}, {dim("shape")}, {dim("grade")}}
	var all []inspect.Registration
	for _, r := range reports {
		first, second, split := strings.Cut(string(r.Loaded.Mode), "-")
		shape, grade := "-", "-"
		if r.Registered != nil {
			shape, grade = strings.TrimSuffix(r.Registered.Name, "-capability"), strings.Replace(string(r.Evidence.Grade), "approximate", "approx.", 1)
			all = slices.Concat(all, r.Registered.Registrations, r.Registered.Ignored)
		}
		if split {
			first += "-"
		}
		for i, cell := range (row{{Text: first, Style: terminal.Bold}, {Text: second, Style: terminal.Bold}, statusCell(r.Status()), plain(strings.Replace(shape, "non", "none", 1)), plain(grade)}) {
			rows[i] = append(rows[i], cell)
		}
	}
	for _, kind := range groupBy(all, func(r inspect.Registration) string { return r.Thing }) {
		for _, same := range groupBy(kind, matrixLabel) {
			rows = append(rows, matrixRow(matrixLabel(same[0]), reports))
		}
	}
	o.results.Table("", rows)
	if notes := matrixNotes(reports); len(notes) > 0 {
		o.footnote(strings.Join(notes, "\n"))
	}
	o.findings(findingsOfModes(reports))
}

func matrixNotes(reports inspect.ByMode) (notes []string) {
	var unused []string
	for _, r := range reports {
		if r.Status() == "disabled" {
			notes = append(notes, "disabled: "+r.Loaded.Error)
		}
		if r.Registered != nil && len(r.Registered.Ignored) > 0 {
			notes = append(notes, "ignored: the plugin calls the method, but it does nothing in that mode.")
		}
		if !r.Loaded.Mode.UsedFor(&r.Loaded.Plugin) {
			unused = append(unused, string(r.Loaded.Mode))
		}
	}
	slices.Sort(notes)
	if len(unused) > 0 {
		notes = append(notes, "OpenClaw never loads this plugin in "+strings.Join(unused, " or ")+" mode.")
	}
	return slices.Compact(notes)
}

func matrixLabel(r inspect.Registration) string {
	return strings.TrimSpace(r.Thing + " " + strings.Join(r.Names, ", "))
}

func matrixRow(label string, reports inspect.ByMode) row {
	cells := row{plain(label)}
	isIt := func(r inspect.Registration) bool { return matrixLabel(r) == label }
	for _, r := range reports {
		switch {
		case r.Registered != nil && slices.ContainsFunc(r.Registered.Registrations, isIt):
			cells = append(cells, terminal.Cell{Text: "yes", Style: terminal.Green})
		case r.Registered != nil && slices.ContainsFunc(r.Registered.Ignored, isIt):
			cells = append(cells, dim("ignored"))
		default:
			cells = append(cells, dim("-"))
		}
	}
	return cells
}

// findingsOfModes gives each finding once, with the modes that have it unless all do.
func findingsOfModes(reports inspect.ByMode) (merged []*diag.Diagnostic) {
	var all []*diag.Diagnostic
	for _, r := range reports {
		all = append(all, r.Diagnostics...)
	}
	for _, same := range groupBy(all, (*diag.Diagnostic).Error) {
		var modes []string
		for _, f := range same {
			modes = append(modes, cmp.Or(f.Mode, "all"))
		}
		problem := *same[0]
		if modes = slices.Compact(modes); problem.Mode != "" && len(modes) < len(reports) {
			problem.Message += " (in " + strings.Join(modes, ", ") + ")"
		}
		merged = append(merged, &problem)
	}
	return merged
}
