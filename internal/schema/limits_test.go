package schema

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// doubling is a schema of definitions that each use the one before, which %[1]s stands for, twice.
func doubling(levels int, definition string) string {
	definitions := `d0: {type: "object"}`
	for level := range levels {
		definitions += fmt.Sprintf(", d%d: ", level+1) + fmt.Sprintf(definition, fmt.Sprintf(`{$ref: "#/$defs/d%d"}`, level))
	}
	return fmt.Sprintf(`{$ref: "#/$defs/d%d", $defs: {%s}}`, levels, definitions)
}

func TestReferencesThatMultiplyEndAtALimit(t *testing.T) {
	want := []string{"<root>: could not be checked: filling in the schema's defaults goes past the limit of 1000000 steps"}
	for _, definition := range []string{`{allOf: [%[1]s, %[1]s]}`, `{default: {}, properties: {a: %[1]s, b: %[1]s}}`} {
		s := compile(t, doubling(32, definition))
		if _, problems := s.Config(nil); !slices.Equal(texts(problems), want) {
			t.Errorf("%s: got %v", definition, problems)
		}
		if _, problems := s.ValidateWithDefaults(parse(t, "{}")); !slices.Equal(texts(problems), want) {
			t.Errorf("%s: got %v", definition, problems)
		}
		if _, problems := compile(t, doubling(8, definition)).Config(nil); problems != nil {
			t.Errorf("%s, 8 levels: got %v", definition, problems)
		}
	}
}

func TestARunawayPatternEndsTheFillingOfDefaults(t *testing.T) {
	s := compile(t, `{patternProperties: {"^(a|aa)+\\1$": {}}}`)
	_, problems := s.Config(parse(t, `{"`+strings.Repeat("a", 100)+`!": 1}`))
	if want := []string{`<root>: could not be checked: pattern "^(a|aa)+\1$" takes too long`}; !slices.Equal(texts(problems), want) {
		t.Errorf("got %v", problems)
	}
}

func TestAPlaceholderIsBounded(t *testing.T) {
	var keys, properties string
	for n := range 300 {
		keys += fmt.Sprintf(`"k%d",`, n)
		properties += fmt.Sprintf(`k%d: {$ref: "#/$defs/a"},`, n)
	}
	value := Placeholder(parse(t, `{$ref: "#/$defs/a", $defs: {a: {required: [`+keys+`], properties: {`+properties+`}}}}`))
	if got := size(value); got < 300 || got > 2*maxPlaceholderValues {
		t.Errorf("it holds %d values", got)
	}
}
