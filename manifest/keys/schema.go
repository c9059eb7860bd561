package keys

import (
	"slices"

	"openclaw/internal/jsonedit"
)

// ManifestSchema returns the JSON Schema of openclaw.plugin.json. It holds every value to its type. Words and required keys
// bind only where the host refuses the file, since published manifests that work have others; elsewhere words are examples.
func ManifestSchema() *jsonedit.Value {
	schema := jsonedit.NewObject().Set("$schema", jsonedit.NewString("http://json-schema.org/draft-07/schema#")).
		Set("title", jsonedit.NewString("OpenClaw plugin manifest")).
		Set("allowComments", jsonedit.NewBool(true)).Set("allowTrailingCommas", jsonedit.NewBool(true)).
		Set("type", jsonedit.NewString("object"))
	Manifest().describeFields(schema, func(name string) bool { return slices.Contains(Refusing(), name) })
	return schema
}

func (s Shape) describe(about string, binds bool) *jsonedit.Value {
	schema := jsonedit.NewObject()
	if about != "" {
		schema.Set("description", jsonedit.NewString(about))
	}
	if s.kind != jsonedit.Absent {
		schema.Set("type", jsonedit.NewString([...]string{"", "null", "boolean", "number", "string", "array", "object"}[s.kind]))
	}
	switch {
	case s.either != nil:
		schema.Set("anyOf", jsonedit.NewArray(s.either[0].describe("", binds), s.either[1].describe("", binds)))
	case s.words != nil && binds:
		schema.Set("enum", jsonedit.NewStrings(s.words))
	case s.words != nil:
		schema.Set("examples", jsonedit.NewStrings(s.words))
	case s.kind == jsonedit.Array:
		schema.Set("items", s.each.describe("", binds))
	case s.each != nil:
		schema.Set("additionalProperties", s.each.describe("", binds))
	case s.fields != nil:
		if s.describeFields(schema, func(string) bool { return binds }); s.complete && binds {
			schema.Set("additionalProperties", jsonedit.NewBool(false))
		}
	}
	return schema
}

func (s Shape) describeFields(schema *jsonedit.Value, binds func(name string) bool) {
	var required []string
	properties := jsonedit.NewObject()
	for _, f := range s.fields {
		properties.Set(f.name, f.shape.describe(f.about, binds(f.name)))
		if f.required && binds(f.name) {
			required = append(required, f.name)
		}
	}
	if required != nil {
		schema.Set("required", jsonedit.NewStrings(required))
	}
	schema.Set("properties", properties)
}
