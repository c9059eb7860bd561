// Package terminal prints for people: colour where it is welcome, and other people's text as plain text.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/term"

	"openclaw/internal/redact"
)

// A Style is the parameter of an SGR escape sequence.
type Style string

// The styles in use.
const (
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// A Printer writes to one stream.
type Printer struct {
	out                          io.Writer
	colour, redraws, showsStatus bool
	// Secrets are hidden in all text but the format itself.
	Secrets *redact.Set
	// InWorkflow is set if GitHub's runner reads the stream for commands.
	InWorkflow bool
	// writing lets plugins that load in parallel share the stream.
	writing sync.Mutex
}

// NewPrinter returns a printer that uses colour only on a terminal, and never with NO_COLOR.
func NewPrinter(out io.Writer, getenv func(string) string) *Printer {
	redraws := IsTerminal(out) && getenv("TERM") != "dumb" && enableEscapes(out)
	return &Printer{out: out, Secrets: new(redact.Set), redraws: redraws, colour: redraws && getenv("NO_COLOR") == "", InWorkflow: getenv("GITHUB_ACTIONS") == "true"}
}

// IsTerminal reports whether a person is watching out.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Width returns the columns of a terminal, and 0 for any other stream.
func Width(out io.Writer) (columns int) {
	if file, ok := out.(*os.File); ok {
		columns, _, _ = term.GetSize(int(file.Fd()))
	}
	return columns
}

// Styled is text that has been made safe to print and may carry colour.
type Styled struct{ text string }

// Paint returns text in a style.
func (p *Printer) Paint(style Style, text string) Styled {
	if !p.colour {
		return Styled{p.plain(text)}
	}
	return Styled{"\x1b[" + string(style) + "m" + p.plain(text) + "\x1b[0m"}
}

// Linef prints a line. Every string argument is made plain, so a plugin's text cannot drive the terminal.
func (p *Printer) Linef(format string, args ...any) {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Styled:
			safe[i] = arg.text
		case int, int64, float64, bool:
			safe[i] = arg
		default:
			safe[i] = p.plain(fmt.Sprint(arg))
		}
	}
	_ = p.write(fmt.Sprintf(format+"\n", safe...))
}

// Write passes on what a plugin prints, as plain text.
func (p *Printer) Write(data []byte) (int, error) {
	return len(data), p.write(p.plain(string(data)))
}

// Status shows a passing line, which the next status or output replaces. Only a terminal gets it.
func (p *Printer) Status(text string) {
	if p.redraws {
		_ = p.write(p.plain(text) + "\r")
	}
}

func (p *Printer) write(text string) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	if p.InWorkflow {
		text = disarm(text)
	}
	if p.showsStatus {
		text = "\x1b[K" + text
	}
	p.showsStatus = strings.HasSuffix(text, "\r")
	_, err := io.WriteString(p.out, text)
	return err
}

// Hidden hides the secrets. Text that will be cut short needs it first, as half a secret is not recognised.
func (p *Printer) Hidden(text string) string {
	return p.Secrets.Text(text)
}

func (p *Printer) plain(text string) string {
	return Plain(p.Hidden(text))
}

// Plain spells out the characters that a terminal would obey rather than show. Tabs and newlines stay.
func Plain(text string) string {
	var plain strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&plain, `\u%04x`, r)
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}
