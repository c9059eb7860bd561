package schema

import (
	"errors"
	"fmt"
	"slices"

	"openclaw/internal/jsonedit"
)

// maxFillSteps ends references that multiply: thirty definitions that each name the next twice make a billion steps.
const maxFillSteps = 1_000_000

// WithDefaults returns a copy of the value with the schema's defaults filled in. They follow properties, items,
// $ref, allOf, dependencies and the chosen "then" or "else", but neither anyOf nor oneOf.
// Past a limit it fills in none, and Config and ValidateWithDefaults say so.
func (s *Schema) WithDefaults(value *jsonedit.Value) *jsonedit.Value {
	filled, _ := s.withDefaults(value)
	return filled
}

// ValidateWithDefaults fills in the defaults and returns the result with its problems.
func (s *Schema) ValidateWithDefaults(value *jsonedit.Value) (*jsonedit.Value, []Problem) {
	filled, gaveUp := s.withDefaults(value)
	if gaveUp != nil {
		return filled, gaveUp
	}
	return filled, s.Validate(filled)
}

// Runaway returns the limit at which filling in the defaults of an empty object ends, or nil.
func (s *Schema) Runaway() error {
	if _, gaveUp := s.withDefaults(jsonedit.NewObject()); gaveUp != nil {
		return errors.New(gaveUp[0].Message)
	}
	return nil
}

func (s *Schema) withDefaults(value *jsonedit.Value) (*jsonedit.Value, []Problem) {
	f := filler{Schema: s, following: map[reference]bool{}, plainPatterns: map[string]pattern{}}
	filled := f.fill(s.written.root, clone(value))
	if f.gaveUp != "" {
		return clone(value), []Problem{{rootPath, f.gaveUp}}
	}
	return filled, nil
}

type filler struct {
	*Schema
	// following holds the references being followed. None is followed within itself, however deep the value goes.
	following map[reference]bool
	// added counts the defaults used, to tell when a pass has changed nothing.
	added int
	steps int
	// gaveUp says why there can be no result.
	gaveUp        string
	plainPatterns map[string]pattern
}

func (f *filler) spend(steps int) {
	if f.steps += steps; f.steps > maxFillSteps && f.gaveUp == "" {
		f.gaveUp = fmt.Sprintf("could not be checked: filling in the schema's defaults goes past the limit of %d steps", maxFillSteps)
	}
}

// fill changes objects in place and returns the value, which is nil if it was absent and has no default.
func (f *filler) fill(schema, value *jsonedit.Value) *jsonedit.Value {
	if f.spend(1); f.gaveUp != "" || !isObject(schema) {
		return value
	}
	if fallback := schema.Get("default"); value == nil && fallback != nil {
		value = clone(fallback)
		f.added++
		f.spend(size(fallback))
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
		for key := range object.Members() {
			if f.matches(source, key) {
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

// matches does not read the pattern in unicode mode, and for defaults neither does OpenClaw.
func (f *filler) matches(source, key string) bool {
	p, isCompiled := f.plainPatterns[source]
	if !isCompiled {
		p, _ = compilePlainPattern(source)
		f.plainPatterns[source] = p
	}
	if f.spend(1); f.gaveUp != "" || p.regexp == nil {
		return false
	}
	matched, ok := p.matches(key)
	if !ok {
		f.gaveUp = tooSlow(source)
	}
	return matched
}

func (f *filler) chosenBranch(schema, object *jsonedit.Value) *jsonedit.Value {
	condition := schema.Get("if")
	if rewritten, ok := f.rewritten[condition]; ok {
		condition = rewritten
	}
	if condition == nil || f.gaveUp != "" {
		return nil
	}
	r := &run{document: f.checked, outcomes: map[subject]*outcome{}}
	met := r.evaluate(subject{condition, object, ""}).valid()
	f.spend(len(r.outcomes))
	switch {
	case r.gaveUp != nil:
		f.gaveUp = r.gaveUp.Message
	case met:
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

// HasDefaults reports whether a schema has a default at any depth.
func HasDefaults(schema *jsonedit.Value) bool {
	for key, member := range schema.Members() {
		if key == "default" || HasDefaults(member) {
			return true
		}
	}
	return slices.ContainsFunc(schema.Items(), HasDefaults)
}
