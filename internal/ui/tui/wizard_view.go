package tui

import (
	"cmp"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"openclaw/internal/diag"
	"openclaw/internal/ui/terminal"
)

const labelWidth = 10

func (m *wizardModel) View() tea.View {
	view := tea.View{AltScreen: true}
	width, height := m.size()
	lines := []string{paint(terminal.Bold, m.Title), ""}
	keys := "Enter next · Esc back · Ctrl-C quit"
	switch {
	case m.previewing():
		lines = append(lines, m.previewLines(width)...)
		keys = "Enter create · ↑↓ file · PgUp PgDn scroll · Esc back · Ctrl-C quit"
	case m.typing():
		lines = append(lines, m.answerLines()...)
		question := m.Questions[m.step]
		text, cursor := m.field.view(width - labelWidth)
		view.Cursor = tea.NewCursor(len(margin)+labelWidth+cursor, len(lines))
		lines = append(lines, fit(paint(terminal.Cyan, "› "+question.Label), labelWidth)+cmp.Or(text, paint(terminal.Dim, question.fallback())), "")
		lines = append(lines, paragraph(terminal.Dim, question.Help, width)...)
	default:
		lines = append(lines, m.answerLines()...)
		lines = append(lines, m.choiceLines(width)...)
		keys = "Enter next · ↑↓ choose · Ctrl-C quit"
	}
	if m.problem != nil {
		problem := diag.From(m.problem, "failed")
		lines = append(append(lines, ""), paragraph(terminal.Red, strings.TrimSpace(problem.Message+"\n"+problem.Fix), width)...)
	}
	lines = append(lines[:min(len(lines), height-2)], "", paint(terminal.Dim, keys))
	view.SetContent(inMargins(lines, width))
	return view
}

// pageHeight leaves out the title, the folder, the keys and the blank lines between them.
func (m *wizardModel) pageHeight() int {
	_, height := m.size()
	return height - 6
}

func (q Question) fallback() string {
	if q.Default == nil {
		return ""
	}
	return q.Default()
}

func (m *wizardModel) answerLines() (lines []string) {
	for _, question := range m.Questions[:m.step] {
		lines = append(lines, fit(paint(terminal.Green, "✓ ")+question.Label, labelWidth)+terminal.Plain(cmp.Or(*question.Answer, question.fallback())))
	}
	return lines
}

func (m *wizardModel) choiceLines(width int) []string {
	question := m.Questions[m.step]
	lines := []string{question.Help, ""}
	for i, choice := range question.Choices {
		lines = append(lines, m.item(i, fit(choice.Value, labelWidth)+choice.Summary))
	}
	return append(append(lines, ""), paragraph(terminal.Dim, question.Choices[m.selected].Detail, width)...)
}

func (m *wizardModel) item(index int, text string) string {
	if index == m.selected {
		return paint(terminal.Cyan, "› "+text)
	}
	return "  " + text
}

// previewLines sets the list of files beside the text of the selected one.
func (m *wizardModel) previewLines(width int) []string {
	if m.problem != nil {
		return nil
	}
	var names []string
	listWidth, replaced := 0, 0
	for i, file := range m.preview.Files {
		name := m.item(i, file.Path)
		if file.Replaces {
			name += paint(terminal.Yellow, " !")
			replaced++
		}
		names, listWidth = append(names, name), max(listWidth, ansi.StringWidth(name))
	}
	heading := fmt.Sprintf("%d files in %s", len(names), paint(terminal.Bold, m.preview.Folder))
	if replaced > 0 {
		heading = paint(terminal.Yellow, fmt.Sprintf("Replaces %d (!) of ", replaced)) + heading
	}
	names = names[max(0, m.selected-m.pageHeight()+1):]
	content := strings.Split(terminal.Plain(m.preview.Files[m.selected].Content), "\n")[m.scroll:]
	lines := []string{heading, ""}
	for row := range m.pageHeight() {
		lines = append(lines, fit(lineAt(names, row), min(listWidth, width/2))+paint(terminal.Dim, " │ ")+lineAt(content, row))
	}
	return lines
}

func lineAt(lines []string, index int) string {
	if index < len(lines) {
		return lines[index]
	}
	return ""
}
