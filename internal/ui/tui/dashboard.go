package tui

import (
	"context"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"openclaw/internal/ui/terminal"
)

const (
	// maxHistory bounds the lines of the log, the requests and the conversation, and maxLineBytes each of them.
	maxHistory, maxLineBytes = 1000, 4096
	// redrawInterval keeps a busy server from spending its time on the screen.
	redrawInterval = 30 * time.Millisecond
)

// A Dashboard shows a plugin that is being served. Its methods may be called from any goroutine, also before Run.
type Dashboard struct {
	Address, Token string
	// Call runs a tool with arguments as they were typed.
	Call func(ctx context.Context, tool, args string) Text
	// Say runs a turn for a message, and tells of it through Chat.
	Say func(ctx context.Context, message string)

	mutex sync.Mutex
	state State
	logs  history
	calls history
	turns []Step
	// width is that of the screen, once it is known.
	width atomic.Int64
	// changed is set when there is something new to draw.
	changed bool
}

// State is what a save replaces.
type State struct {
	Title         string
	Status        Text
	Registrations []Registration
	Findings      []Text
}

// Text is any number of lines. Its style is that of the first.
type Text struct {
	Style terminal.Style
	Text  string
}

// A Step is a line of a conversation, with the label in its first column.
type Step struct{ Label, Text Text }

// A Registration is a row of the list. One with a Tool can be called.
type Registration struct {
	Kind, Name, Detail string
	Tool               *Tool
}

// A Tool is what the form for a call shows.
type Tool struct {
	Description string
	Parameters  []string
	// Args is what the form starts with.
	Args string
}

type history []Text

func (h *history) add(text Text) {
	for line := range strings.Lines(text.Text) {
		*h = append(*h, Text{text.Style, strings.Clone(strings.TrimRight(line[:min(len(line), maxLineBytes)], "\n"))})
		text.Style = ""
	}
	*h = (*h)[max(0, len(*h)-maxHistory):]
}

func (d *Dashboard) change(apply func()) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	apply()
	d.changed = true
}

// Update edits the state.
func (d *Dashboard) Update(edit func(*State)) { d.change(func() { edit(&d.state) }) }

// Log adds to the log.
func (d *Dashboard) Log(text Text) { d.change(func() { d.logs.add(text) }) }

// Request adds to the list of requests.
func (d *Dashboard) Request(text Text) { d.change(func() { d.calls.add(text) }) }

// Chat adds to the conversation.
func (d *Dashboard) Chat(step Step) {
	d.change(func() { d.turns = append(d.turns[max(0, len(d.turns)+1-maxHistory):], step) })
}

// Width is the room for a line of the conversation.
func (d *Dashboard) Width() int {
	width, _ := window{width: int(d.width.Load())}.size()
	return width
}

// Write adds to the log.
func (d *Dashboard) Write(data []byte) (int, error) {
	d.Log(Text{Text: string(data)})
	return len(data), nil
}

// Run returns when the person leaves or ctx ends.
func (d *Dashboard) Run(ctx context.Context, in io.Reader, screen io.Writer) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	err := show(ctx, &dashboardModel{dashboard: d, ctx: running, typed: map[string]string{}}, in, screen)
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// news is a copy of all that there is to show.
type news struct {
	State
	logs, requests []Text
	transcript     []Step
}

func (d *Dashboard) await(ctx context.Context) tea.Cmd {
	return func() tea.Msg {
		for ctx.Err() == nil {
			time.Sleep(redrawInterval)
			if latest := d.take(); latest != nil {
				return *latest
			}
		}
		return nil
	}
}

func (d *Dashboard) take() *news {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if !d.changed {
		return nil
	}
	d.changed = false
	return &news{d.state, slices.Clone(d.logs), slices.Clone(d.calls), slices.Clone(d.turns)}
}
