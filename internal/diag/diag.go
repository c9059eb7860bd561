// Package diag describes a problem as data: a stable code, a cause, a place and a remedy.
package diag

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/program"
)

// Severity says whether a diagnostic fails the command.
type Severity string

// The severities, most serious first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// A Diagnostic is one problem. It is also an error, for a problem that stops the job.
type Diagnostic struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Position is where the problem starts. EndLine and EndColumn, if known, are just past its end.
	Position
	EndLine   int `json:"endLine,omitempty"`
	EndColumn int `json:"endColumn,omitempty"`
	// Related are the other places that have a part in it.
	Related []Position `json:"related,omitempty"`
	// Trace is that of the exception behind the problem, if there was one.
	Trace
	// PluginID is empty if the problem is no plugin's, or the id cannot be read. Source is the path that the host reports it under.
	PluginID string `json:"pluginId,omitempty"`
	Source   string `json:"-"`
	// Mode is that of the load that raised it. Phase is the step at which it ended that load.
	Mode  string `json:"mode,omitempty"`
	Phase string `json:"phase,omitempty"`
	// Thrown is the name of the exception behind the problem, such as "TypeError", if there was one.
	Thrown string `json:"-"`
	// Detail is the fact that Message words: a name, an exception's text or a parser's reason. Code reads this, and never Message.
	Detail string `json:"-"`
	// Fix is the remedy in words. Edits are one that is certain, and are applied together or not at all.
	Fix   string `json:"fix,omitempty"`
	Edits []Edit `json:"-"`
	// Needs is the oldest release that the edits work on, if there are older ones.
	Needs string `json:"-"`
	// Cause is shared by diagnostics of one code that have one remedy, though their messages differ.
	Cause string `json:"-"`
}

// An Edit puts Text in place of a span of a file. Start and End are byte offsets in the text that textfile.Read gives.
type Edit struct {
	File       string
	Start, End int
	Text       string
}

// A HostList is written in JSON as the host writes diagnostics: its level and source, and then our fields.
type HostList []*Diagnostic

// MarshalJSON never writes null.
func (list HostList) MarshalJSON() ([]byte, error) {
	type item struct {
		Level  string `json:"level"`
		Source string `json:"source,omitempty"`
		*Diagnostic
	}
	items := []item{}
	for _, d := range list {
		items = append(items, item{strings.TrimSuffix(string(d.Severity), "ing"), d.Source, d})
	}
	return json.Marshal(items)
}

// Errorf returns a diagnostic of severity Error.
func Errorf(code, format string, args ...any) *Diagnostic {
	return &Diagnostic{Code: code, Severity: Error, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a diagnostic of severity Warning.
func Warningf(code, format string, args ...any) *Diagnostic {
	return &Diagnostic{Code: code, Severity: Warning, Message: fmt.Sprintf(format, args...)}
}

// Infof returns a diagnostic of severity Info.
func Infof(code, format string, args ...any) *Diagnostic {
	return &Diagnostic{Code: code, Severity: Info, Message: fmt.Sprintf(format, args...)}
}

// From returns the diagnostic inside err, or makes one with the given code from its text.
func From(err error, code string) *Diagnostic {
	if d, ok := errors.AsType[*Diagnostic](err); ok {
		return d
	}
	return Errorf(code, "%s", err)
}

// At sets the position and returns d.
func (d *Diagnostic) At(position Position) *Diagnostic {
	d.Position = position
	return d
}

// Over sets the range to a span of bytes in a file's text, and returns d.
func (d *Diagnostic) Over(file, text string, start, end int) *Diagnostic {
	last := AtOffset(file, text, end)
	d.EndLine, d.EndColumn = last.Line, last.Column
	return d.At(AtOffset(file, text, start))
}

// Of returns a copy that belongs to a plugin.
func (d *Diagnostic) Of(pluginID, source string) *Diagnostic {
	d = new(*d)
	d.PluginID, d.Source = pluginID, source
	return d
}

// About sets the detail and returns d.
func (d *Diagnostic) About(detail string) *Diagnostic {
	d.Detail = detail
	return d
}

// WithFix sets the remedy and returns d. In the format, our commands get the name that was typed.
func (d *Diagnostic) WithFix(format string, args ...any) *Diagnostic {
	d.Fix = fmt.Sprintf(program.Hint(format), args...)
	return d
}

func (d *Diagnostic) Error() string {
	if d.File == "" {
		return d.Message
	}
	return fmt.Sprintf("%s (%s)", d.Message, d.Where())
}

// HasErrors reports whether any of the diagnostics fails the command.
func HasErrors(list []*Diagnostic) bool {
	return slices.ContainsFunc(list, func(d *Diagnostic) bool { return d.Severity == Error })
}

// Unique removes, in place, the diagnostics that repeat an earlier one.
func Unique(list []*Diagnostic) []*Diagnostic {
	seen := map[[3]string]bool{}
	return slices.DeleteFunc(list, func(d *Diagnostic) bool {
		key := [3]string{d.Code, d.Message, d.Where()}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// ByCause groups the diagnostics that say the same of different places, in the order of their first.
func ByCause(list []*Diagnostic) (groups [][]*Diagnostic) {
	index := map[[3]string]int{}
	for _, d := range list {
		key := [3]string{d.Code, string(d.Severity), cmp.Or(d.Cause, d.Message)}
		at, seen := index[key]
		if !seen {
			at, groups = len(groups), append(groups, nil)
			index[key] = at
		}
		groups[at] = append(groups[at], d)
	}
	return groups
}
