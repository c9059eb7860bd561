package tui

import (
	"context"
	"io"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
)

// A Wizard asks questions, then shows the files that the answers lead to. It writes nothing itself.
type Wizard struct {
	Title     string
	Questions []Question
	Preview   func() (Preview, error)
}

// A Question is answered by one of its choices, or by typing if it has none.
type Question struct {
	Label, Help string
	Choices     []Choice
	// Answer follows every key, so that the functions here and in later questions can read it.
	Answer *string
	// Default, if set, gives what an empty answer stands for.
	Default func() string
	// Check, if set, says what is wrong with the answer.
	Check func() error
}

// A Choice shows its summary in the list, and its detail when it is selected.
type Choice struct{ Value, Summary, Detail string }

// A Preview is what would be written.
type Preview struct {
	Folder string
	Files  []File
}

// A File is one file of a preview.
type File struct {
	Path, Content string
	Replaces      bool
}

// Run returns nil once the preview is accepted, and context.Canceled if the person leaves.
func (w Wizard) Run(ctx context.Context, in io.Reader, screen io.Writer) error {
	model := &wizardModel{Wizard: w}
	model.open(0)
	return show(ctx, model, in, screen)
}

type wizardModel struct {
	Wizard
	window
	// step is the index of a question, or their number for the preview.
	step    int
	field   field
	preview Preview
	// selected is the index of a choice or a file, and scroll the first line shown of that file.
	selected, scroll int
	problem          error
}

func (m *wizardModel) Init() tea.Cmd { return nil }

func (m *wizardModel) previewing() bool { return m.step == len(m.Questions) }

func (m *wizardModel) typing() bool { return !m.previewing() && m.Questions[m.step].Choices == nil }

func (m *wizardModel) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
	case tea.PasteMsg:
		if m.typing() {
			m.field.insert(message.Content)
			m.record()
		}
	case tea.KeyPressMsg:
		return m, m.press(message)
	}
	return m, nil
}

func (m *wizardModel) press(key tea.KeyPressMsg) tea.Cmd {
	switch name := key.String(); {
	case name == "ctrl+c", name == "ctrl+d", name == "esc" && m.step == 0:
		return tea.Interrupt
	case name == "esc":
		m.open(m.step - 1)
	case name == "enter", name == "ctrl+j":
		return m.accept()
	case m.typing():
		m.field.press(key)
		m.record()
	case name == "up", name == "k":
		m.move(-1)
	case name == "down", name == "j":
		m.move(1)
	case name == "pgup":
		m.scroll = max(0, m.scroll-m.pageHeight())
	case name == "pgdown", name == "space":
		if m.previewing() && m.problem == nil && m.scroll+m.pageHeight() < strings.Count(m.preview.Files[m.selected].Content, "\n") {
			m.scroll += m.pageHeight()
		}
	}
	return nil
}

func (m *wizardModel) accept() tea.Cmd {
	if !m.previewing() {
		m.record()
	}
	switch {
	case m.problem != nil:
	case m.previewing():
		return tea.Quit
	default:
		m.open(m.step + 1)
	}
	return nil
}

func (m *wizardModel) open(step int) {
	m.step, m.selected, m.scroll, m.problem = step, 0, 0, nil
	if m.previewing() {
		m.preview, m.problem = m.Preview()
		return
	}
	question := m.Questions[step]
	m.field = field{before: *question.Answer}
	m.selected = max(0, slices.IndexFunc(question.Choices, func(c Choice) bool { return c.Value == *question.Answer }))
	// An answer that is still to be typed is no mistake yet.
	if question.Default != nil {
		m.record()
	}
}

func (m *wizardModel) move(by int) {
	count := len(m.preview.Files)
	if !m.previewing() {
		count = len(m.Questions[m.step].Choices)
	}
	if count > 0 {
		m.selected, m.scroll = (m.selected+by+count)%count, 0
	}
}

// record stores the current question's answer and checks it.
func (m *wizardModel) record() {
	question := m.Questions[m.step]
	if m.typing() {
		*question.Answer = strings.TrimSpace(m.field.text())
	} else {
		*question.Answer = question.Choices[m.selected].Value
	}
	if question.Check != nil {
		m.problem = question.Check()
	}
}
