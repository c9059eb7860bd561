package schema

import (
	"slices"

	"openclaw/internal/jsonedit"
)

// A rewriter changes schemas as OpenClaw does before it validates, which shows in the messages. It remembers each result.
type rewriter map[*jsonedit.Value]*jsonedit.Value

func (r rewriter) rewrite(schema *jsonedit.Value) *jsonedit.Value {
	if !isObject(schema) {
		return schema
	}
	result := schema.CopyObject()
	for _, a := range applicators {
		if held := schema.Get(a.keyword); a.holdsOneIn(held) {
			result.Set(a.keyword, r.rewrite(held))
		} else if held != nil {
			result.Set(a.keyword, mapChildren(held, func(_ string, child *jsonedit.Value) *jsonedit.Value { return r.rewrite(child) }))
		}
	}
	if result.Get("$ref") == nil {
		result.Set("$ref", result.Get("$dynamicRef"))
	}
	if rest := result.Get("additionalProperties"); isObject(rest) && result.Get("properties") == nil && result.Get("patternProperties") == nil {
		result.Set("patternProperties", jsonedit.NewObject().Set(".*", rest)).Set("additionalProperties", jsonedit.NewBool(false))
	}
	enum := result.Get("enum")
	if result.Get("nullable").IsTrue() && result.Get("enumIncludesNull").IsTrue() && enum != nil && !contains(enum.Items(), jsonedit.NewNull()) {
		result.Set("enum", jsonedit.NewArray(append(slices.Clone(enum.Items()), jsonedit.NewNull())...))
	}
	r[schema] = splitByType(result)
	return r[schema]
}

// splitByType turns a list of types, or a nullable type, into an anyOf with all other keywords in every branch.
func splitByType(schema *jsonedit.Value) *jsonedit.Value {
	held := schema.Get("type")
	names := held.Strings()
	if name := held.Text(); name != "" && name != "null" && schema.Get("nullable").IsTrue() {
		names = []string{name}
	}
	if names == nil {
		return schema
	}
	if schema.Get("nullable").IsTrue() && !slices.Contains(names, "null") {
		names = append(names, "null")
	}
	outer, shared := jsonedit.NewObject(), schema.CopyObject()
	for _, keyword := range []string{"$anchor", "$defs", "$dynamicAnchor", "$id", "definitions"} {
		outer.Set(keyword, shared.Get(keyword))
		shared.Set(keyword, nil)
	}
	var branches []*jsonedit.Value
	for _, name := range names {
		branches = append(branches, shared.CopyObject().Set("type", jsonedit.NewString(name)))
	}
	return outer.Set("anyOf", jsonedit.NewArray(branches...))
}
