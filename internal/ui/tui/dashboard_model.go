package tui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"openclaw/internal/ui/terminal"
)

type pane int

const (
	registrationsPane pane = iota
	findingsPane
	logPane
	requestsPane
	paneCount
)

type dashboardModel struct {
	dashboard *Dashboard
	ctx       context.Context
	window
	news
	focus  pane
	zoomed bool
	// position is the selected registration, the first line of the findings, and how far back each history is.
	position [paneCount]int
	form     *callForm
	chat     chatPane
	// typed keeps each tool's latest arguments.
	typed map[string]string
}

type callForm struct {
	name   string
	tool   *Tool
	args   field
	result Text
	scroll int
	// cancel is set while a call is under way.
	cancel context.CancelFunc
}

type answered struct {
	form   *callForm
	result Text
}

func (m *dashboardModel) Init() tea.Cmd { return m.dashboard.await(m.ctx) }

func (m *dashboardModel) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.window = window{message.Width, message.Height}
		m.dashboard.width.Store(int64(message.Width))
	case news:
		m.news = message
		for _, registration := range m.Registrations {
			if m.form != nil && registration.Tool != nil && registration.Name == m.form.name {
				m.form.tool = registration.Tool
			}
		}
		return m, m.dashboard.await(m.ctx)
	case answered:
		message.form.result, message.form.cancel = message.result, nil
	case turnEnded:
		m.chat.cancel = nil
	case tea.PasteMsg:
		if m.form != nil {
			m.form.args.insert(message.Content)
		} else if m.chat.isOpen {
			m.chat.message.insert(strings.ReplaceAll(message.Content, "\n", " "))
		}
	case tea.KeyPressMsg:
		if message.String() == "ctrl+c" {
			return m, tea.Quit
		}
		if m.form != nil {
			return m, m.pressInForm(message)
		}
		if m.chat.isOpen {
			return m, m.pressInChat(message)
		}
		return m, m.press(message.String())
	}
	return m, nil
}

// steps are the keys that scroll. Drawing puts a position back in its bounds.
var steps = map[string]int{"up": -1, "down": 1, "pgup": -10, "pgdown": 10}

func (m *dashboardModel) press(key string) tea.Cmd {
	switch key {
	case "q":
		return tea.Quit
	case "c":
		m.chat.isOpen = true
	case "tab":
		m.focus = (m.focus + 1) % paneCount
	case "shift+tab":
		m.focus = (m.focus + paneCount - 1) % paneCount
	case "z", "esc":
		m.zoomed = key == "z" && !m.zoomed
	case "enter", "ctrl+j":
		if chosen := m.chosen(); chosen.Tool != nil {
			m.form = &callForm{name: chosen.Name, tool: chosen.Tool, args: field{before: chosen.Tool.Args}}
			if args, known := m.typed[chosen.Name]; known {
				m.form.args.before = args
			}
		}
	default:
		if m.focus >= logPane {
			m.position[m.focus] -= steps[key]
		} else {
			m.position[m.focus] += steps[key]
		}
	}
	return nil
}

func (m *dashboardModel) chosen() Registration {
	if at := m.position[registrationsPane]; m.focus == registrationsPane && at >= 0 && at < len(m.Registrations) {
		return m.Registrations[at]
	}
	return Registration{}
}

func (m *dashboardModel) pressInForm(key tea.KeyPressMsg) tea.Cmd {
	form := m.form
	switch name := key.String(); {
	case name == "esc":
		if m.form, m.typed[form.name] = nil, form.args.text(); form.cancel != nil {
			form.cancel()
		}
	case steps[name] != 0:
		form.scroll += steps[name]
	case name != "enter" && name != "ctrl+j":
		form.args.press(key)
	case form.cancel == nil:
		ctx, cancel := context.WithCancel(m.ctx)
		form.cancel, form.scroll, form.result = cancel, 0, Text{terminal.Dim, "Calling…"}
		args := form.args.text()
		return func() tea.Msg {
			defer cancel()
			return answered{form, m.dashboard.Call(ctx, form.name, args)}
		}
	}
	return nil
}
