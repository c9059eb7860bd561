package schema

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

const (
	// maxPlaceholderSize bounds what a schema's minimums and nesting can make us build.
	maxPlaceholderSize = 64
	// maxPlaceholderValues does the same for references that multiply.
	maxPlaceholderValues = 10_000
	// placeholderText is unusual enough to be recognised in whatever a plugin makes of it.
	placeholderText = "xplaceholderx"
)

// Placeholder returns a value of the shape that a schema asks for, with only what is required and has no default.
func Placeholder(schema *jsonedit.Value) *jsonedit.Value {
	return (&placeholders{root: schema}).placeholder(schema, "", 0)
}

// EchoesPlaceholder reports whether a text was made from one of Placeholder's strings.
func EchoesPlaceholder(text string) bool {
	return strings.Contains(strings.ToLower(text), placeholderText)
}

// dereference follows a reference within the schema.
func dereference(root, of *jsonedit.Value) *jsonedit.Value {
	if pointer, isLocal := strings.CutPrefix(of.Get("$ref").Text(), "#/"); isLocal {
		return root.Get(strings.Split(pointer, "/")...)
	}
	return of
}

// placeholders counts the values built for one schema.
type placeholders struct {
	root  *jsonedit.Value
	built int
}

func (p *placeholders) placeholder(of *jsonedit.Value, name string, depth int) *jsonedit.Value {
	if p.built++; depth > maxPlaceholderSize/8 || p.built > maxPlaceholderValues {
		return jsonedit.NewNull()
	}
	if target := dereference(p.root, of); target != of {
		return p.placeholder(target, name, depth+1)
	}
	first := func(key string) *jsonedit.Value { return append(slices.Clip(of.Get(key).Items()), nil)[0] }
	if given := cmp.Or(of.Get("const"), first("enum"), first("examples")); given != nil {
		return given
	}
	choice := cmp.Or(first("anyOf"), first("oneOf"), first("allOf"))
	switch kind := cmp.Or(first("type"), of.Get("type")).Text(); {
	case kind == "object" || of.Get("properties") != nil || of.Get("required") != nil:
		object := jsonedit.NewObject()
		for _, key := range slices.Concat(of.Get("required").Strings(), choice.Get("required").Strings()) {
			if property := cmp.Or(of.Get("properties", key), choice.Get("properties", key)); property.Get("default") == nil {
				object.Set(key, p.placeholder(property, key, depth+1))
			}
		}
		if values := of.Get("additionalProperties"); depth > 0 && of.Get("properties") == nil && values.Kind() == jsonedit.Object {
			object.Set("main", p.placeholder(values, "", depth+1))
		}
		return object
	case kind == "" && choice != nil:
		return p.placeholder(choice, name, depth+1)
	case kind == "array" && of.Get("minItems").Number() > 0:
		return jsonedit.NewArray(p.placeholder(of.Get("items"), name, depth+1))
	case kind == "array":
		return jsonedit.NewArray()
	case kind == "boolean":
		return jsonedit.NewBool(true)
	case kind == "number" || kind == "integer":
		return cmp.Or(of.Get("minimum"), jsonedit.NewNumber(1))
	case of.Get("format").Text() == "uri":
		return jsonedit.NewString("https://" + placeholderText + ".invalid/")
	}
	text := MadeUpText(name)
	return jsonedit.NewString(text + strings.Repeat("x", int(min(max(of.Get("minLength").Number()-float64(len(text)), 0), maxPlaceholderSize))))
}
