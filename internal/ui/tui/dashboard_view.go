package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"openclaw/internal/ui/terminal"
)

var paneTitles = [paneCount]string{"Registrations", "Findings", "Log", "Requests"}

func (m *dashboardModel) View() tea.View {
	view := tea.View{AltScreen: true}
	width, height := m.size()
	address := paint(terminal.Cyan, m.dashboard.Address)
	if m.dashboard.Token != "" {
		address += paint(terminal.Dim, "  token ") + m.dashboard.Token
	}
	lines := []string{paint(terminal.Bold, oneLine(m.Title)), address, paint(m.Status.Style, oneLine(m.Status.Text))}
	room := height - len(lines) - 1
	keys := "c chat · Tab next pane · ↑↓ move · z zoom · q quit"
	switch {
	case m.form != nil:
		body, cursor := m.formLines(width, room)
		view.Cursor = tea.NewCursor(len(margin)+cursor.X, len(lines)+cursor.Y)
		lines, keys = append(lines, body...), "Enter call · ↑↓ scroll · Esc back · Ctrl-C quit"
	case m.chat.isOpen:
		body, cursor := m.chatLines(width, room)
		view.Cursor = tea.NewCursor(len(margin)+cursor.X, len(lines)+cursor.Y)
		lines, keys = append(lines, body...), m.chat.keys()
	case m.zoomed:
		lines = append(lines, m.pane(m.focus, width, room)...)
	default:
		lines = append(lines, m.panes(width, room)...)
	}
	if m.form == nil && !m.chat.isOpen && m.chosen().Tool != nil {
		keys = "Enter call tool · " + keys
	}
	view.SetContent(inMargins(append(padded(lines, height-1), paint(terminal.Dim, keys)), width))
	return view
}

// panes gives the upper two what they need, within limits, and the rest to the log and the requests.
func (m *dashboardModel) panes(width, room int) []string {
	registrations := 1 + max(1, min(len(m.Registrations), room/4))
	findings := 1 + max(1, min(len(wrapped(m.Findings, width)), (room-registrations)/2))
	rest, right := room-registrations-findings, min(width*9/20, 60)
	lines := slices.Concat(m.pane(registrationsPane, width, registrations), m.pane(findingsPane, width, findings))
	requests := m.pane(requestsPane, right, rest)
	for row, line := range m.pane(logPane, width-right-2, rest) {
		lines = append(lines, fit(line, width-right-2)+"  "+requests[row])
	}
	return lines
}

// pane returns exactly height lines, of which the first is the title.
func (m *dashboardModel) pane(which pane, width, height int) []string {
	rows, position := max(0, height-1), &m.position[which]
	var lines []string
	var first int
	switch which {
	case registrationsPane:
		*position = max(0, min(*position, len(m.Registrations)-1))
		lines, first = m.registrationLines(), max(0, *position-rows+1)
	case findingsPane:
		lines = wrapped(m.Findings, width)
		*position = max(0, min(*position, len(lines)-rows))
		first = *position
	default:
		texts := map[pane][]Text{logPane: m.logs, requestsPane: m.requests}[which]
		// Only the end of a history is wrapped, as no text takes less than a line.
		lines = wrapped(texts[max(0, len(texts)-rows-max(0, *position)):], width)
		*position = max(0, min(*position, len(lines)-rows))
		first = max(0, len(lines)-rows-*position)
	}
	title := paneTitles[which]
	if below := len(lines) - first - rows; below > 0 {
		title += fmt.Sprintf(" (%d more below)", below)
	}
	return padded(append([]string{rule(title, which == m.focus, width)}, lines[min(first, len(lines)):]...), height)
}

func (m *dashboardModel) registrationLines() (lines []string) {
	kinds := 0
	for _, r := range m.Registrations {
		kinds = max(kinds, len(r.Kind))
	}
	for i, r := range m.Registrations {
		mark, style := "  ", terminal.Style("")
		if i == m.position[registrationsPane] && m.focus == registrationsPane {
			mark, style = paint(terminal.Cyan, "› "), terminal.Cyan
		}
		lines = append(lines, mark+fit(paint(terminal.Dim, r.Kind), kinds+2)+paint(style, oneLine(r.Name))+"  "+paint(terminal.Dim, oneLine(r.Detail)))
	}
	return lines
}

func (m *dashboardModel) formLines(width, room int) ([]string, tea.Position) {
	form := m.form
	about := []Text{{Text: form.tool.Description}}
	for _, parameter := range form.tool.Parameters {
		about = append(about, Text{terminal.Dim, "  " + parameter})
	}
	described := wrapped(about, width)
	lines := append([]string{rule("Call "+oneLine(form.name), true, width)}, described[:min(len(described), room/3)]...)
	const prompt = "› "
	text, column := form.args.view(width - ansi.StringWidth(prompt))
	cursor := tea.Position{X: ansi.StringWidth(prompt) + column, Y: len(lines) + 1}
	lines = append(lines, "", paint(terminal.Cyan, prompt)+text, rule("Result", false, width))
	result := wrapped([]Text{form.result}, width)
	form.scroll = max(0, min(form.scroll, len(result)-(room-len(lines)), len(result)))
	return append(lines, result[form.scroll:]...), cursor
}

func rule(title string, focused bool, width int) string {
	style := map[bool]terminal.Style{true: terminal.Cyan, false: terminal.Dim}[focused]
	line := map[bool]string{true: "━", false: "─"}[focused]
	return paint(style, line+" "+title+" "+strings.Repeat(line, max(0, width-ansi.StringWidth(title)-3)))
}

func wrapped(texts []Text, width int) (lines []string) {
	for _, text := range texts {
		for line := range strings.Lines(cmp.Or(text.Text, "\n")) {
			lines = append(lines, paragraph(text.Style, strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", " "), width)...)
			text.Style = ""
		}
	}
	return lines
}

func padded(lines []string, height int) []string {
	return append(lines, make([]string, max(0, height-len(lines)))...)[:max(0, height)]
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}
