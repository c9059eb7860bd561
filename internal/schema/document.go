package schema

import (
	"strings"

	"openclaw/internal/jsonedit"
)

// A document is a schema with its references resolved.
type document struct {
	root *jsonedit.Value
	// reachable holds the subschemas that a value can meet; an unused definition is not among them.
	reachable  []*jsonedit.Value
	references map[*jsonedit.Value]reference
	patterns   map[string]pattern
	// usesUnevaluated says that it matters which properties and items were looked at.
	usesUnevaluated bool
	// checksFormats is set for a tool's arguments. In a config only "uri" is checked.
	checksFormats bool
}

type reference struct {
	from   scope
	text   string
	target *jsonedit.Value
}

type resolver func(from scope, root *jsonedit.Value, ref string) (*jsonedit.Value, scope)

func link(root *jsonedit.Value, resolve resolver) *document {
	d := &document{root: root, references: map[*jsonedit.Value]reference{}}
	seen := map[*jsonedit.Value]bool{}
	var visit func(schema *jsonedit.Value, outer scope)
	visit = func(schema *jsonedit.Value, outer scope) {
		if !isObject(schema) || seen[schema] {
			return
		}
		seen[schema] = true
		d.reachable = append(d.reachable, schema)
		d.usesUnevaluated = d.usesUnevaluated || schema.Get("unevaluatedProperties") != nil || schema.Get("unevaluatedItems") != nil
		inner := outer.enter(schema)
		if ref := schema.Get("$ref"); ref.Kind() == jsonedit.String {
			target, targetScope := resolve(inner, root, ref.Text())
			d.references[schema] = reference{inner, ref.Text(), target}
			visit(target, targetScope)
		}
		for keys, child := range subschemas(schema) {
			if keys[0] != "$defs" && keys[0] != "definitions" {
				visit(child, inner)
			}
		}
	}
	visit(root, scope{resource: root})
	return d
}

// Unchecked lists the keywords that Validate passes over, each as "keyword at #/pointer".
func (s *Schema) Unchecked() []string { return unchecked(s.written.root, "#") }

// unchecked finds the references whose target depends on the way by which they were reached.
func unchecked(schema *jsonedit.Value, pointer string) (found []string) {
	if schema.Get("$recursiveRef") != nil {
		found = append(found, "$recursiveRef at "+pointer)
	}
	// On its own, $dynamicRef is a plain $ref to OpenClaw.
	if schema.Get("$dynamicRef") != nil && schema.Get("$ref") != nil {
		found = append(found, "$dynamicRef at "+pointer)
	}
	for keys, child := range subschemas(schema) {
		for at, key := range keys {
			keys[at] = strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
		}
		found = append(found, unchecked(child, pointer+"/"+strings.Join(keys, "/"))...)
	}
	return found
}
