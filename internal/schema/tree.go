package schema

import (
	"iter"
	"slices"
	"strconv"

	"openclaw/internal/jsonedit"
)

// A holding is the way in which a keyword holds subschemas.
type holding uint8

const (
	holdsMap holding = iota
	holdsOne
	holdsList
)

type applicator struct {
	keyword string
	holds   holding
}

// applicators is in the order in which OpenClaw searches a schema, which decides the fault that it names.
var applicators = []applicator{
	{"$defs", holdsMap}, {"definitions", holdsMap}, {"dependentSchemas", holdsMap},
	{"patternProperties", holdsMap}, {"properties", holdsMap}, {"dependencies", holdsMap},
	{"additionalItems", holdsOne}, {"additionalProperties", holdsOne}, {"contains", holdsOne},
	{"else", holdsOne}, {"if", holdsOne}, {"items", holdsOne}, {"not", holdsOne}, {"propertyNames", holdsOne},
	{"then", holdsOne}, {"unevaluatedItems", holdsOne}, {"unevaluatedProperties", holdsOne},
	{"allOf", holdsList}, {"anyOf", holdsList}, {"oneOf", holdsList}, {"prefixItems", holdsList},
}

// subschemas yields what a schema holds under the keyword, each with the keys that lead to it.
func (a applicator) subschemas(schema *jsonedit.Value) iter.Seq2[[]string, *jsonedit.Value] {
	return func(yield func([]string, *jsonedit.Value) bool) {
		held := schema.Get(a.keyword)
		if a.holdsOneIn(held) {
			yield([]string{a.keyword}, held)
			return
		}
		for key, child := range children(held) {
			if (a.keyword != "dependencies" || !isStrings(child)) && !yield([]string{a.keyword, key}, child) {
				return
			}
		}
	}
}

// holdsOneIn tells a single subschema from the tuple that "items" may also hold.
func (a applicator) holdsOneIn(held *jsonedit.Value) bool {
	return a.holds == holdsOne && held != nil && held.Kind() != jsonedit.Array
}

// subschemas yields the schemas directly inside a schema.
func subschemas(schema *jsonedit.Value) iter.Seq2[[]string, *jsonedit.Value] {
	return func(yield func([]string, *jsonedit.Value) bool) {
		for _, a := range applicators {
			if schema.Get(a.keyword) == nil {
				continue
			}
			for keys, child := range a.subschemas(schema) {
				if !yield(keys, child) {
					return
				}
			}
		}
	}
}

// children yields the members of an object or the items of an array.
func children(v *jsonedit.Value) iter.Seq2[string, *jsonedit.Value] {
	if v.Kind() != jsonedit.Array {
		return v.Members()
	}
	return func(yield func(string, *jsonedit.Value) bool) {
		for at, item := range v.Items() {
			if !yield(strconv.Itoa(at), item) {
				return
			}
		}
	}
}

// mapChildren returns a new object or array of changed children, and any other value as it is.
func mapChildren(v *jsonedit.Value, change func(key string, child *jsonedit.Value) *jsonedit.Value) *jsonedit.Value {
	switch v.Kind() {
	case jsonedit.Object:
		object := jsonedit.NewObject()
		for key, child := range v.Members() {
			object.Set(key, change(key, child))
		}
		return object
	case jsonedit.Array:
		items := make([]*jsonedit.Value, 0, v.Len())
		for key, child := range children(v) {
			items = append(items, change(key, child))
		}
		return jsonedit.NewArray(items...)
	default:
		return v
	}
}

func clone(v *jsonedit.Value) *jsonedit.Value {
	return mapChildren(v, func(_ string, child *jsonedit.Value) *jsonedit.Value { return clone(child) })
}

// size counts a value and all that it holds.
func size(v *jsonedit.Value) int {
	count := 1
	for _, child := range children(v) {
		count += size(child)
	}
	return count
}

func isObject(v *jsonedit.Value) bool { return v.Kind() == jsonedit.Object }

func isSchema(v *jsonedit.Value) bool { return isObject(v) || v.Kind() == jsonedit.Bool }

func isStrings(v *jsonedit.Value) bool {
	return v.Kind() == jsonedit.Array && len(v.Strings()) == v.Len()
}

func contains(list []*jsonedit.Value, v *jsonedit.Value) bool {
	return slices.ContainsFunc(list, func(item *jsonedit.Value) bool { return jsonedit.Equal(item, v) })
}
