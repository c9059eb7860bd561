package jsonedit

import (
	"encoding/json"
	"fmt"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
)

// Syntax selects the grammar of a file.
type Syntax bool

// The two grammars.
const (
	JSON  Syntax = false
	JSON5 Syntax = true
)

// A Document is a parsed file, which remembers where its values and comments stood.
type Document struct {
	File string
	Text string
	Root *Value
	// Mark is the encoding whose byte-order mark starts the file: "UTF-8", "UTF-16" or "".
	Mark     string
	comments []int
}

// ReadFile reads and parses a file.
func ReadFile(file string, syntax Syntax) (*Document, error) {
	raw, err := textfile.ReadRaw(file)
	if err != nil {
		return nil, err
	}
	text, err := textfile.DecodeString(raw)
	if err != nil {
		return nil, err
	}
	document, err := Parse(file, text, syntax)
	switch {
	case err != nil:
	case strings.HasPrefix(raw, "\ufeff"):
		document.Mark = "UTF-8"
	case raw != text:
		document.Mark = "UTF-16"
	}
	return document, err
}

// Parse parses a file's text. A failure is a *diag.Diagnostic with its position.
func Parse(file, text string, syntax Syntax) (*Document, error) {
	p := parser{text: text, json5: syntax == JSON5}
	root, failure := p.document()
	if failure != nil {
		problem := diag.Errorf("malformed-json", "malformed JSON: %s", failure.reason).At(diag.AtOffset(file, text, failure.offset))
		problem.Detail = failure.reason
		if _, asJSON5 := (&parser{text: text, json5: true}).document(); asJSON5 == nil {
			problem = problem.WithFix("Write plain JSON here: OpenClaw refuses JSON5 in this place too.")
		}
		return nil, problem
	}
	return &Document{File: file, Text: text, Root: root, comments: p.comments}, nil
}

// Position returns where a value of this document starts. An absent value is placed at the file alone.
func (d *Document) Position(v *Value) diag.Position {
	if v == nil {
		return diag.Position{File: d.File}
	}
	return diag.AtOffset(d.File, d.Text, v.offset)
}

// MarshalJSON lets a Value stand inside a structure that encoding/json writes.
func (v *Value) MarshalJSON() ([]byte, error) {
	return []byte(v.String()), nil
}

// UnmarshalJSON lets a Value stand inside a structure that encoding/json reads.
func (v *Value) UnmarshalJSON(data []byte) error {
	p := parser{text: string(data)}
	root, failure := p.document()
	if failure != nil {
		return fmt.Errorf("malformed JSON: %s", failure.reason)
	}
	*v = *root
	return nil
}

// From returns a Go value as JSON. It panics on one that JSON cannot hold.
func From(v any) *Value {
	data, err := json.Marshal(v)
	converted := new(Value)
	if err == nil {
		err = converted.UnmarshalJSON(data)
	}
	if err != nil {
		panic(err)
	}
	return converted
}
