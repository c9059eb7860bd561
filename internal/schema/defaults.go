package schema

import (
	"slices"

	"openclaw/internal/jsonedit"
)

// WithDefaults returns a copy of the value with the schema's defaults filled in. They follow properties, items,
// $ref, allOf, dependencies and the chosen "then" or "else", but neither anyOf nor oneOf.
func (s *Schema) WithDefaults(value *jsonedit.Value) *jsonedit.Value {
	f := filler{Schema: s, following: map[reference]bool{}}
	return f.fill(s.written.root, clone(value))
}

type filler struct {
	*Schema
	// following holds the references being followed. None is followed within itself, however deep the value goes.
	following map[reference]bool
	// added counts the defaults used, to tell when a pass has changed nothing.
	added int
}

// fill changes objects in place and returns the value, which is nil if it was absent and has no default.
func (f *filler) fill(schema, value *jsonedit.Value) *jsonedit.Value {
	if !isObject(schema) {
		return value
	}
	if fallback := schema.Get("default"); value == nil && fallback != nil {
		value = clone(fallback)
		f.added++
	}
	if ref, ok := f.written.references[schema]; ok && !f.following[ref] {
		f.following[ref] = true
		value = f.fill(ref.target, value)
		delete(f.following, ref)
	}
	for _, branch := range schema.Get("allOf").Items() {
		value = f.fill(branch, value)
	}
	switch {
	case value.Kind() == jsonedit.Array:
		return f.fillArray(schema, value)
	case isObject(value):
		f.settle(schema, value)
		before := f.added
		f.fill(f.chosenBranch(schema, value), value)
		if f.added != before {
			f.settle(schema, value)
		}
	}
	return value
}

// settle repeats until nothing changes, since one default can bring a dependency with others into play.
func (f *filler) settle(schema, object *jsonedit.Value) {
	for before := -1; before != f.added; {
		before = f.added
		f.fillMembers(schema, object)
		for _, keyword := range []string{"dependencies", "dependentSchemas"} {
			for key, dependent := range schema.Get(keyword).Members() {
				if object.Get(key) != nil {
					f.fill(dependent, object)
				}
			}
		}
	}
}

func (f *filler) fillMembers(schema, object *jsonedit.Value) {
	declared := map[string]bool{}
	fillMember := func(schema *jsonedit.Value, key string) {
		declared[key] = true
		// OpenClaw leaves alone the keys that could reach a JavaScript prototype.
		if key != "__proto__" && key != "prototype" && key != "constructor" {
			object.Set(key, f.fill(schema, object.Get(key)))
		}
	}
	for key, property := range schema.Get("properties").Members() {
		fillMember(property, key)
	}
	for source, property := range schema.Get("patternProperties").Members() {
		// For defaults, OpenClaw does not read patterns in unicode mode.
		p, err := compilePlainPattern(source)
		if err != nil {
			continue
		}
		for key := range object.Members() {
			if matched, _ := p.matches(key); matched {
				fillMember(property, key)
			}
		}
	}
	for key := range object.Members() {
		if !declared[key] {
			fillMember(schema.Get("additionalProperties"), key)
		}
	}
}

func (f *filler) chosenBranch(schema, object *jsonedit.Value) *jsonedit.Value {
	condition := schema.Get("if")
	if rewritten, ok := f.rewritten[condition]; ok {
		condition = rewritten
	}
	switch {
	case condition == nil:
		return nil
	case f.checked.validate(condition, object) == nil:
		return schema.Get("then")
	}
	return schema.Get("else")
}

func (f *filler) fillArray(schema, array *jsonedit.Value) *jsonedit.Value {
	tuple, rest := schema.Get("prefixItems"), schema.Get("items")
	if tuple == nil && rest.Kind() == jsonedit.Array {
		tuple = rest
	}
	if tuple != nil && !isObject(rest) {
		rest = schema.Get("additionalItems")
	}
	items := slices.Clone(array.Items())
	for at, item := range items {
		if at < len(tuple.Items()) {
			items[at] = f.fill(tuple.Items()[at], item)
		} else {
			items[at] = f.fill(rest, item)
		}
	}
	for at := len(items); at < len(tuple.Items()); at++ {
		if item := f.fill(tuple.Items()[at], nil); item != nil {
			// JSON writes a hole in an array as null.
			items = append(items, slices.Repeat([]*jsonedit.Value{jsonedit.NewNull()}, at-len(items))...)
			items = append(items, item)
		}
	}
	return jsonedit.NewArray(items...)
}
