package schema

import (
	"testing"

	"openclaw/internal/jsonedit"
)

func TestArgumentsAreCoercedAndTheirFormatsChecked(t *testing.T) {
	read := func(text string) *jsonedit.Value {
		document, err := jsonedit.Parse("", text, jsonedit.JSON5)
		if err != nil {
			t.Fatal(err)
		}
		return document.Root
	}
	// An empty want means that the value is refused.
	for _, c := range []struct {
		schema, given, want string
		isTypeBox           bool
	}{
		{`{type: "integer"}`, `"5"`, `5`, false},
		{`{type: "integer"}`, `"5.5"`, ``, false},
		{`{type: "integer"}`, `5.5`, `5`, true},
		{`{type: "number"}`, `"Infinity"`, ``, false},
		{`{type: "string"}`, `5`, `"5"`, false},
		{`{type: "string"}`, `null`, `""`, false},
		{`{type: "boolean"}`, `"true"`, `true`, false},
		{`{type: "boolean"}`, `"1"`, ``, false},
		{`{type: "array", items: {type: "string"}}`, `"[1]"`, `["1"]`, false},
		{`{type: "array", items: {type: "string"}}`, `"a"`, ``, false},
		{`{type: "array", items: {type: "string"}}`, `"a"`, `["a"]`, true},
		{`{anyOf: [{type: "number"}, {type: "null"}]}`, `null`, `null`, false},
		{`{type: "object", properties: {a: {anyOf: [{const: "x"}, {type: "number"}]}}}`, `{a: "2"}`, `{"a":2}`, false},
		{`{format: "date"}`, `"2026-02-28"`, `"2026-02-28"`, false},
		{`{format: "date"}`, `"2026-02-30"`, ``, false},
		{`{format: "date-time"}`, `"2026-02-28T10:00:00+01:00"`, `"2026-02-28T10:00:00+01:00"`, false},
		{`{format: "date-time"}`, `"2026-02-28T10:00:00"`, ``, false},
		{`{format: "email"}`, `"a@b.example"`, `"a@b.example"`, false},
		{`{format: "email"}`, `"A <a@b.example>"`, ``, false},
		{`{format: "uuid"}`, `"123e4567-e89b-12d3-a456-426614174000"`, `"123e4567-e89b-12d3-a456-426614174000"`, false},
		{`{format: "uuid"}`, `"123"`, ``, false},
	} {
		compiled, err := Compile(read(c.schema))
		if err != nil {
			t.Fatal(err)
		}
		coerced := compiled.WithFormats().Coerce(read(c.given), c.isTypeBox)
		got := coerced.String()
		if compiled.WithFormats().Explain(coerced) != "" {
			got = ""
		}
		if got != c.want {
			t.Errorf("%+v gave %s", c, got)
		}
	}
}
