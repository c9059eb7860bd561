package schema

import (
	"math"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// findFault describes the first malformed keyword in a schema, or returns "".
func findFault(root, schema *jsonedit.Value, path string, outer scope) string {
	if !isSchema(schema) {
		return path + ": schema must be an object or boolean"
	}
	if fault := keywordFault(schema); fault != "" {
		return path + "." + fault
	}
	inner := outer.enter(schema)
	for _, keyword := range []string{"$ref", "$dynamicRef"} {
		if ref := schema.Get(keyword); ref != nil {
			if target, _ := inner.resolve(root, ref.Text()); target == nil {
				return path + "." + keyword + ": unresolved ref"
			}
		}
	}
	for _, a := range applicators {
		held := schema.Get(a.keyword)
		if held == nil {
			continue
		}
		if expected := a.expected(held.Kind()); expected != "" {
			return path + "." + a.keyword + ": expected " + expected
		}
		for keys, child := range a.subschemas(schema) {
			if fault := findFault(root, child, path+"."+strings.Join(keys, "."), inner); fault != "" {
				return fault
			}
		}
	}
	return ""
}

// expected names what the keyword should hold, if it cannot hold this kind.
func (a applicator) expected(kind jsonedit.Kind) string {
	switch {
	case a.holds == holdsMap && kind != jsonedit.Object:
		return "schema map"
	case a.holds == holdsList && kind != jsonedit.Array:
		return "schema array"
	case a.holds == holdsOne && kind == jsonedit.Array && a.keyword != "items":
		return "schema"
	}
	return ""
}

// shapes says what keywords must hold, in the order in which OpenClaw looks.
var shapes = []struct {
	keywords []string
	expected string
	holds    func(*jsonedit.Value) bool
}{
	{[]string{"$anchor", "$comment", "$dynamicAnchor", "$dynamicRef", "$id", "$schema", "$ref", "contentEncoding", "contentMediaType", "description", "format", "pattern", "title"},
		"string", func(v *jsonedit.Value) bool { return v.Kind() == jsonedit.String }},
	{[]string{"exclusiveMaximum", "exclusiveMinimum", "maximum", "minimum", "multipleOf"},
		"number", func(v *jsonedit.Value) bool { return v.Kind() == jsonedit.Number }},
	{[]string{"maxContains", "maxItems", "maxLength", "maxProperties", "minContains", "minItems", "minLength", "minProperties"},
		"non-negative integer", func(v *jsonedit.Value) bool {
			return isFinite(v) && v.Number() >= 0 && v.Number() == math.Trunc(v.Number())
		}},
	{[]string{"deprecated", "readOnly", "uniqueItems", "writeOnly"},
		"boolean", func(v *jsonedit.Value) bool { return v.Kind() == jsonedit.Bool }},
	{[]string{"multipleOf"}, "positive number", func(v *jsonedit.Value) bool { return v.Number() > 0 }},
	{[]string{"required"}, "string array", isStrings},
	{[]string{"required"}, "unique string array", isUnique},
	{[]string{"enum"}, "array", func(v *jsonedit.Value) bool { return v.Kind() == jsonedit.Array }},
	{[]string{"enum"}, "non-empty array with unique values", func(v *jsonedit.Value) bool { return v.Len() > 0 && isUnique(v) }},
	{[]string{"allOf", "anyOf", "oneOf"},
		"non-empty schema array", func(v *jsonedit.Value) bool { return v.Kind() != jsonedit.Array || v.Len() > 0 }},
	{[]string{"dependentRequired"}, "string array map", isObject},
}

func keywordFault(schema *jsonedit.Value) string {
	if fault := typeFault(schema.Get("type")); fault != "" {
		return "type: " + fault
	}
	switch nullable := schema.Get("nullable"); {
	case nullable != nil && nullable.Kind() != jsonedit.Bool:
		return "nullable: expected boolean"
	case nullable != nil && schema.Get("type") == nil:
		return "nullable: expected type"
	}
	for _, shape := range shapes {
		for _, keyword := range shape.keywords {
			if held := schema.Get(keyword); held != nil && !shape.holds(held) {
				return keyword + ": expected " + shape.expected
			}
		}
	}
	return dependencyFault(schema)
}

func typeFault(held *jsonedit.Value) string {
	names := []*jsonedit.Value{held}
	switch {
	case held == nil:
		return ""
	case len(held.Items()) > 0:
		names = held.Items()
	case held.Kind() != jsonedit.String:
		return "expected string or non-empty string array"
	}
	for _, name := range names {
		if !slices.Contains([]string{"array", "boolean", "integer", "null", "number", "object", "string"}, name.Text()) {
			return "unsupported JSON Schema type"
		}
	}
	if !isUnique(held) {
		return "expected unique JSON Schema types"
	}
	return ""
}

func dependencyFault(schema *jsonedit.Value) string {
	for key, needs := range schema.Get("dependentRequired").Members() {
		if !isStrings(needs) {
			return "dependentRequired." + key + ": expected string array"
		}
	}
	dependencies := schema.Get("dependencies")
	if dependencies != nil && !isObject(dependencies) {
		return "dependencies: expected schema or string array map"
	}
	for key, needs := range dependencies.Members() {
		if !isStrings(needs) && !isSchema(needs) {
			return "dependencies." + key + ": expected schema or string array"
		}
	}
	return ""
}

// isUnique compares items by their JSON text, so the order of keys counts.
func isUnique(list *jsonedit.Value) bool {
	texts := map[string]bool{}
	for _, item := range list.Items() {
		texts[item.String()] = true
	}
	return len(texts) == len(list.Items())
}

// isFinite is false for the Infinity and NaN of JSON5, which are no numbers to OpenClaw's validator.
func isFinite(v *jsonedit.Value) bool {
	return v.Kind() == jsonedit.Number && !math.IsInf(v.Number(), 0) && !math.IsNaN(v.Number())
}
