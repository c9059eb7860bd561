package keys

import "openclaw/internal/jsonedit"

// ManifestSchema returns the JSON Schema of openclaw.plugin.json. Like the host, it lets unknown keys pass.
func ManifestSchema() *jsonedit.Value {
	schema := jsonedit.NewObject().Set("$schema", jsonedit.NewString("http://json-schema.org/draft-07/schema#")).
		Set("title", jsonedit.NewString("OpenClaw plugin manifest")).
		Set("allowComments", jsonedit.NewBool(true)).Set("allowTrailingCommas", jsonedit.NewBool(true))
	return Manifest().describe(schema)
}

func (s Shape) describe(schema *jsonedit.Value) *jsonedit.Value {
	if s.kind != jsonedit.Absent {
		schema.Set("type", jsonedit.NewString([...]string{"", "null", "boolean", "number", "string", "array", "object"}[s.kind]))
	}
	switch {
	case s.either != nil:
		schema.Set("anyOf", jsonedit.NewArray(s.either[0].describe(jsonedit.NewObject()), s.either[1].describe(jsonedit.NewObject())))
	case s.words != nil:
		schema.Set("enum", jsonedit.NewStrings(s.words))
	case s.kind == jsonedit.Array:
		schema.Set("items", s.each.describe(jsonedit.NewObject()))
	case s.each != nil:
		schema.Set("additionalProperties", s.each.describe(jsonedit.NewObject()))
	case s.fields != nil:
		s.describeFields(schema)
	}
	return schema
}

func (s Shape) describeFields(schema *jsonedit.Value) {
	var required []string
	properties := jsonedit.NewObject()
	for _, f := range s.fields {
		property := jsonedit.NewObject()
		if f.about != "" {
			property.Set("description", jsonedit.NewString(f.about))
		}
		properties.Set(f.name, f.shape.describe(property))
		if f.required {
			required = append(required, f.name)
		}
	}
	if required != nil {
		schema.Set("required", jsonedit.NewStrings(required))
	}
	schema.Set("properties", properties)
}
