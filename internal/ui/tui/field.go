package tui

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// A field is one line of text being edited, split at the cursor.
type field struct{ before, after string }

func (f *field) text() string { return f.before + f.after }

func (f *field) insert(text string) {
	f.before += strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, text)
}

func (f *field) press(key tea.KeyPressMsg) {
	previous := lastCharacter(f.before)
	next, _ := ansi.FirstGraphemeCluster(f.after, ansi.GraphemeWidth)
	switch key.String() {
	case "left":
		f.before, f.after = strings.TrimSuffix(f.before, previous), previous+f.after
	case "right":
		f.before, f.after = f.before+next, f.after[len(next):]
	case "home", "ctrl+a":
		f.before, f.after = "", f.text()
	case "end", "ctrl+e":
		f.before, f.after = f.text(), ""
	case "backspace", "ctrl+h":
		f.before = strings.TrimSuffix(f.before, previous)
	case "delete":
		f.after = f.after[len(next):]
	case "ctrl+u":
		f.before = ""
	default:
		f.insert(key.Text)
	}
}

func lastCharacter(text string) (last string) {
	for text != "" {
		last, _ = ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		text = text[len(last):]
	}
	return last
}

// view scrolls the text so that the cursor is within the width.
func (f *field) view(width int) (line string, cursor int) {
	before := ansi.TruncateLeft(f.before, ansi.StringWidth(f.before)-width+2, "")
	return before + f.after, ansi.StringWidth(before)
}
