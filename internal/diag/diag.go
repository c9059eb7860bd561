// Package diag describes a problem as data: a stable code, a cause, a place and a remedy.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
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
	Position
	Mode string `json:"mode,omitempty"`
	Fix  string `json:"fix,omitempty"`
	// Cause is shared by diagnostics of one code that have one remedy, though their messages differ.
	Cause string `json:"-"`
	// Thrown is the name of the exception behind the problem, such as "TypeError", if there was one.
	Thrown string `json:"-"`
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

// WithFix sets the remedy and returns d.
func (d *Diagnostic) WithFix(format string, args ...any) *Diagnostic {
	d.Fix = fmt.Sprintf(format, args...)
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
