package commands

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// configRows lists a config schema's properties, nested ones by their dotted path.
func configRows(schema *jsonedit.Value) []row {
	rows := propertyRows(schema, "")
	switch {
	case schema == nil || len(rows) > 0:
		return rows
	case schema.Get("additionalProperties").IsFalse():
		return []row{{dim("takes no config")}}
	}
	return []row{{dim("lists no properties; --json shows the schema")}}
}

func propertyRows(schema *jsonedit.Value, prefix string) (rows []row) {
	for name, property := range schema.Get("properties").Members() {
		var notes []string
		if slices.Contains(schema.Get("required").Strings(), name) {
			notes = append(notes, "required")
		}
		if fallback := property.Get("default"); fallback != nil {
			notes = append(notes, "default "+shorten(fallback.String()))
		}
		typed := typeText(property)
		if len(notes) > 0 {
			typed = shorten(typed) + " (" + strings.Join(notes, ", ") + ")"
		}
		rows = append(rows, row{plain(prefix + name), plain(typed), dim(shorten(property.Get("description").Text()))})
		rows = append(rows, propertyRows(property, prefix+name+".")...)
		rows = append(rows, propertyRows(property.Get("items"), prefix+name+"[].")...)
	}
	return rows
}

func typeText(schema *jsonedit.Value) string {
	var choices []string
	for _, choice := range schema.Get("enum").Items() {
		choices = append(choices, choice.String())
	}
	for _, alternative := range slices.Concat(schema.Get("anyOf").Items(), schema.Get("oneOf").Items()) {
		choices = append(choices, typeText(alternative))
	}
	switch {
	case schema.Get("const") != nil:
		return schema.Get("const").String()
	case len(choices) > 0:
		return strings.Join(choices, " | ")
	case schema.Get("type").Text() == "array" && schema.Get("items", "type").Text() != "":
		return schema.Get("items", "type").Text() + "[]"
	}
	return cmp.Or(schema.Get("type").Text(), strings.Join(schema.Get("type").Strings(), " | "), schema.Get("$ref").Text(), "any")
}
