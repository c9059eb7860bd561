// Package tui holds the interactive screens.
//
// It uses Bubble Tea without Bubbles and huh: their text input searches PATH for clipboard programs while the process
// starts, which every command would pay for.
package tui

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"openclaw/internal/ui/terminal"
)

// Available reports whether a person can both see a screen and answer it.
func Available(in io.Reader, screen io.Writer) bool {
	keyboard, ok := in.(*os.File)
	return ok && terminal.IsTerminal(keyboard) && terminal.IsTerminal(screen) && os.Getenv("TERM") != "dumb"
}

// show runs a screen until it quits. Ctrl-C gives context.Canceled.
func show(ctx context.Context, model tea.Model, in io.Reader, screen io.Writer) error {
	_, err := tea.NewProgram(model, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(screen), tea.WithoutSignalHandler()).Run()
	if errors.Is(err, tea.ErrInterrupted) {
		return context.Canceled
	}
	return err
}

const margin = " "

// A window is the terminal's size. Some terminals report none.
type window struct{ width, height int }

// size is the room inside the margins.
func (w window) size() (width, height int) {
	return max(20, cmp.Or(w.width, 80)-2*len(margin)), max(8, cmp.Or(w.height, 24))
}

func inMargins(lines []string, width int) string {
	for i, line := range lines {
		lines[i] = margin + ansi.Truncate(line, width, "…")
	}
	return strings.Join(lines, "\n")
}

// paint styles text that may be anyone's. Bubble Tea drops the colours where they are not welcome.
func paint(style terminal.Style, text string) string {
	return "\x1b[" + string(style) + "m" + terminal.Plain(text) + "\x1b[0m"
}

// paragraph wraps text, and styles each line by itself.
func paragraph(style terminal.Style, text string, width int) []string {
	var lines []string
	for line := range strings.SplitSeq(ansi.Wrap(terminal.Plain(text), width, ""), "\n") {
		lines = append(lines, paint(style, line))
	}
	return lines
}

// Wrap breaks text into plain lines of at most a width. With no room it only splits at the text's own line breaks.
func Wrap(text string, width int) []string {
	return strings.Split(ansi.Wrap(strings.ReplaceAll(terminal.Plain(text), "\t", " "), width, ""), "\n")
}

// fit cuts or pads a line to a width.
func fit(line string, width int) string {
	line = ansi.Truncate(line, width, "…")
	return line + strings.Repeat(" ", max(0, width-ansi.StringWidth(line)))
}
