// Package schema checks values against a JSON Schema as OpenClaw does: its verdicts, messages, order and defaults.
//
// The walk through a schema is done here, and gojsonschema judges one keyword at a time. Given a whole schema, it
// would fetch references, match patterns with RE2, skip keywords newer than draft 7 and report in random order.
package schema

import (
	"fmt"
	"strings"
	"unicode"

	"openclaw/internal/jsonedit"
)

// A Schema is ready for use, also from several goroutines.
type Schema struct {
	// written is the schema as its author wrote it. Defaults are read from it.
	written *document
	// checked is the rewritten form that values are held against, and rewritten leads to its parts.
	checked   *document
	rewritten rewriter
}

// A Problem is one way in which a value fails. It never quotes the value, which may be a secret.
type Problem struct {
	// Path is dotted, or <root>.
	Path    string
	Message string
}

const rootPath = "<root>"

func (p Problem) String() string { return oneLine(p.Path + ": " + p.Message) }

func oneLine(text string) string {
	text = strings.NewReplacer("\r", `\r`, "\n", `\n`, "\t", `\t`).Replace(text)
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), "")
}

// Compile prepares a schema, which must not be changed afterwards. It fails where OpenClaw refuses the schema.
func Compile(schema *jsonedit.Value) (*Schema, error) {
	if fault := findFault(schema, schema, "<schema>", scope{resource: schema}); fault != "" {
		return nil, fmt.Errorf("invalid schema: %s", oneLine(fault))
	}
	s := &Schema{written: link(schema, scope.resolve), rewritten: rewriter{}}
	s.checked = link(s.rewritten.rewrite(schema), scope.resolveLoosely)
	if err := s.checked.compilePatterns(); err != nil {
		return nil, err
	}
	return s, nil
}

// Validate returns the problems of a value as it stands, without defaults. Like OpenClaw, it stops at eight failed keywords.
func (s *Schema) Validate(value *jsonedit.Value) []Problem {
	return s.checked.validate(s.checked.root, value)
}

// Explain returns a value's problems as one text, or "". A nil schema accepts everything.
func (s *Schema) Explain(value *jsonedit.Value) string {
	if s == nil {
		return ""
	}
	var texts []string
	for _, problem := range s.Validate(value) {
		texts = append(texts, problem.String())
	}
	return strings.Join(texts, ", ")
}
