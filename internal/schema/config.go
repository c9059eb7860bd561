package schema

import (
	"slices"

	"openclaw/internal/jsonedit"
)

// Config does all that loading a plugin does to its config, which may be absent. It returns what
// the plugin receives, defaults included, or else the problems that keep the plugin from loading.
func (s *Schema) Config(value *jsonedit.Value) (*jsonedit.Value, []Problem) {
	empty := takesNoConfig(s.written.root)
	if value == nil || value.Kind() == jsonedit.Null && !empty {
		value = jsonedit.NewObject()
	}
	if empty && value.Kind() == jsonedit.Object && value.Len() > 0 {
		return nil, []Problem{{rootPath, "config must be empty"}}
	}
	filled, gaveUp := s.withDefaults(value)
	if gaveUp != nil {
		return nil, gaveUp
	}
	if problems := s.Validate(filled); problems != nil && !s.onlyDefaultsDemandMore(value, filled) {
		return nil, problems
	}
	return filled, nil
}

func takesNoConfig(schema *jsonedit.Value) bool {
	neutral := []string{"type", "additionalProperties", "properties", "title", "description", "$schema", "$id", "$comment", "deprecated", "readOnly", "writeOnly"}
	for keyword := range schema.Members() {
		if !slices.Contains(neutral, keyword) {
			return false
		}
	}
	properties := schema.Get("properties")
	return schema.Get("type").Text() == "object" && schema.Get("additionalProperties").IsFalse() && properties != nil && properties.Len() == 0
}

// onlyDefaultsDemandMore recognises a failure that OpenClaw forgives: the config was valid
// as written, and a default then chose a "then" or "else" that requires further properties.
func (s *Schema) onlyDefaultsDemandMore(written, filled *jsonedit.Value) bool {
	if s.Validate(written) != nil {
		return false
	}
	lenient, err := Compile(dropConditionalRequired(s.written.root, false))
	return err == nil && lenient.Validate(filled) == nil
}

func dropConditionalRequired(v *jsonedit.Value, conditional bool) *jsonedit.Value {
	return mapChildren(v, func(key string, child *jsonedit.Value) *jsonedit.Value {
		if conditional && key == "required" {
			return nil
		}
		return dropConditionalRequired(child, conditional || key == "then" || key == "else")
	})
}
