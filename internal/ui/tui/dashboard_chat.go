package tui

import (
	"context"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"openclaw/internal/ui/terminal"
)

// A chatPane keeps its state while it is closed, and a turn goes on meanwhile.
type chatPane struct {
	isOpen  bool
	message field
	// back is how far the transcript is scrolled from its end.
	back int
	// cancel is set while a turn is under way.
	cancel context.CancelFunc
}

type turnEnded struct{}

func (m *dashboardModel) pressInChat(key tea.KeyPressMsg) tea.Cmd {
	chat := &m.chat
	switch name, message := key.String(), strings.TrimSpace(chat.message.text()); {
	case name == "esc" && chat.cancel != nil:
		chat.cancel()
	case name == "esc":
		chat.isOpen = false
	case steps[name] != 0:
		chat.back -= steps[name]
	case name != "enter" && name != "ctrl+j":
		chat.message.press(key)
	case chat.cancel == nil && message != "":
		ctx, cancel := context.WithCancel(m.ctx)
		*chat = chatPane{isOpen: true, cancel: cancel}
		return func() tea.Msg {
			defer cancel()
			m.dashboard.Say(ctx, message)
			return turnEnded{}
		}
	}
	return nil
}

func (m *dashboardModel) chatLines(width, room int) ([]string, tea.Position) {
	chat, rows := &m.chat, max(0, room-3)
	var lines []string
	for _, step := range m.transcript[max(0, len(m.transcript)-rows-max(0, chat.back)):] {
		label := paint(step.Label.Style, step.Label.Text)
		for _, line := range wrapped([]Text{step.Text}, width-len(step.Label.Text)) {
			lines, label = append(lines, label+line), strings.Repeat(" ", len(step.Label.Text))
		}
	}
	chat.back = max(0, min(chat.back, len(lines)-rows))
	title := "Chat"
	if chat.back > 0 {
		title += fmt.Sprintf(" (%d more below)", chat.back)
	}
	lines = padded(append([]string{rule(title, true, width)}, lines[max(0, len(lines)-rows-chat.back):]...), rows+1)
	const prompt = "› "
	text, column := chat.message.view(width - ansi.StringWidth(prompt))
	cursor := tea.Position{X: ansi.StringWidth(prompt) + column, Y: len(lines) + 1}
	return append(lines, paint(terminal.Dim, strings.Repeat("─", width)), paint(terminal.Cyan, prompt)+text), cursor
}

func (c *chatPane) keys() string {
	if c.cancel != nil {
		return "Esc stop the turn · ↑↓ scroll · Ctrl-C quit"
	}
	return "Enter send · ↑↓ scroll · Esc back · Ctrl-C quit"
}
