// Package keys describes what the host reads from a manifest and from package.json.
// The JSON Schema for editors and the checks of keys both come from these tables.
package keys

import (
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// A Shape is the form of a value. The zero shape is any value.
type Shape struct {
	kind jsonedit.Kind
	// words are the only strings allowed, if there are any.
	words []string
	// each is the shape of an array's items, or of the members of a map.
	each   *Shape
	fields []field
	// either are alternatives of different kinds.
	either []Shape
	// complete marks an object in which authors keep nothing of their own, so that any other key is a mistake.
	complete bool
}

type field struct {
	name, about string
	shape       Shape
	required    bool
}

var (
	text     = Shape{kind: jsonedit.String}
	truth    = Shape{kind: jsonedit.Bool}
	number   = Shape{kind: jsonedit.Number}
	anything = Shape{}
)

func texts() Shape               { return listOf(text) }
func oneOf(words string) Shape   { return Shape{kind: jsonedit.String, words: strings.Fields(words)} }
func listOf(item Shape) Shape    { return Shape{kind: jsonedit.Array, each: &item} }
func mapOf(member Shape) Shape   { return Shape{kind: jsonedit.Object, each: &member} }
func either(of ...Shape) Shape   { return Shape{either: of} }
func object(of ...[]field) Shape { return Shape{kind: jsonedit.Object, fields: slices.Concat(of...)} }

func only(of ...[]field) Shape {
	shape := object(of...)
	shape.complete = true
	return shape
}

// key declares the names, which spaces separate. A name that ends in "!" is required.
func key(names string, shape Shape, about ...string) (fields []field) {
	for name := range strings.FieldsSeq(names) {
		name, required := strings.CutSuffix(name, "!")
		fields = append(fields, field{name, strings.Join(about, " "), shape, required})
	}
	return fields
}

func (s Shape) field(name string) *field {
	if at := slices.IndexFunc(s.fields, func(f field) bool { return f.name == name }); at >= 0 {
		return &s.fields[at]
	}
	return nil
}

// String names the shape, as in "a list of strings".
func (s Shape) String() string {
	switch {
	case s.either != nil:
		return s.either[0].String() + ", or " + s.either[1].String()
	case len(s.words) == 1:
		return `"` + s.words[0] + `"`
	case s.words != nil:
		return `one of "` + strings.Join(s.words, `", "`) + `"`
	case s.kind == jsonedit.Array && s.each.kind == jsonedit.String:
		return "a list of strings"
	}
	return kindName(s.kind)
}

func kindName(kind jsonedit.Kind) string {
	return [...]string{"any value", "null", "a boolean", "a number", "a string", "a list", "an object"}[kind]
}
