package diag

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// A Position is a place in a file. Line and Column start at 1 and are 0 when unknown.
// Columns count UTF-16 units, as editors and source maps do.
type Position struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// LineText is the line as it was when the problem was found.
	LineText string `json:"-"`
}

// AtOffset returns the position of a byte offset in a file's text.
func AtOffset(file, text string, offset int) Position {
	before := text[:min(offset, len(text))]
	start := strings.LastIndexByte(before, '\n') + 1
	return Position{
		File:     file,
		Line:     strings.Count(before, "\n") + 1,
		Column:   len(utf16.Encode([]rune(before[start:]))) + 1,
		LineText: firstLine(text[start:]),
	}
}

// AtLine returns the position of a line and column in a file's text.
func AtLine(file, text string, line, column int) Position {
	for range line - 1 {
		_, text, _ = strings.Cut(text, "\n")
	}
	return Position{File: file, Line: line, Column: column, LineText: firstLine(text)}
}

// Where gives file:line:column, or as much of it as is known.
func (p Position) Where() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return strings.TrimSuffix(line, "\r")
}
