package schema

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"openclaw/internal/jsonedit"
)

// WithFormats returns a schema that also checks formats such as date and email, as a turn does for a tool's arguments.
func (s *Schema) WithFormats() *Schema {
	strict, checked := *s, *s.checked
	strict.checked, checked.checksFormats = &checked, true
	return &strict
}

// Coerce converts a model's arguments to the types that the schema asks for, as a turn does: "5" to 5, 5 to "5" and so on.
// If that is not enough for a schema built with TypeBox, it also wraps a lone item in a list and cuts off a fraction.
func (s *Schema) Coerce(args *jsonedit.Value, isTypeBox bool) *jsonedit.Value {
	coerced := coercion{Schema: s}.apply(s.written.root, args)
	if isTypeBox && len(s.Validate(coerced)) > 0 {
		if converted := (coercion{s, true}).apply(s.written.root, coerced); len(s.Validate(converted)) == 0 {
			return converted
		}
	}
	return coerced
}

type coercion struct {
	*Schema
	isLoose bool
}

func (c coercion) apply(schema, v *jsonedit.Value) *jsonedit.Value {
	for _, part := range schema.Get("allOf").Items() {
		v = c.apply(part, v)
	}
	v = c.firstFitting(schema.Get("oneOf").Items(), c.firstFitting(schema.Get("anyOf").Items(), v))
	types := schema.Get("type").Strings()
	if one := schema.Get("type").Text(); one != "" {
		types = []string{one}
	}
	if len(types) > 0 && !holds("type", schema.Get("type"), v) {
		for _, wanted := range types {
			if converted := c.convert(v, wanted); converted != nil && (wanted != "null" || len(types) == 1) {
				v = converted
				break
			}
		}
	}
	switch {
	case v.Kind() == jsonedit.Object && slices.Contains(types, "object"):
		members := jsonedit.NewObject()
		for key, member := range v.Members() {
			members.Set(key, c.apply(schema.Get("properties", key).Or(schema.Get("additionalProperties")), member))
		}
		return members
	case v.Kind() == jsonedit.Array && slices.Contains(types, "array"):
		items := slices.Clone(v.Items())
		for i, item := range items {
			itemSchema := schema.Get("items")
			if i < len(itemSchema.Items()) {
				itemSchema = itemSchema.Items()[i]
			}
			items[i] = c.apply(itemSchema, item)
		}
		return jsonedit.NewArray(items...)
	}
	return v
}

// firstFitting coerces a value for the first alternative that then accepts it. Nothing turns into null, or away from an allowed null.
func (c coercion) firstFitting(alternatives []*jsonedit.Value, v *jsonedit.Value) *jsonedit.Value {
	isNull := func(schema *jsonedit.Value) bool { return schema.Get("type").Text() == "null" }
	if v.Kind() == jsonedit.Null && slices.ContainsFunc(alternatives, isNull) {
		return v
	}
	for _, alternative := range alternatives {
		compiled, err := Compile(alternative)
		if coerced := c.apply(alternative, v); err == nil && !isNull(alternative) && len(compiled.WithFormats().Validate(coerced)) == 0 {
			return coerced
		}
	}
	return v
}

// convert returns nil if a value cannot be read as a type.
func (c coercion) convert(v *jsonedit.Value, wanted string) *jsonedit.Value {
	text := v.Text()
	if v.Kind() == jsonedit.Number || v.Kind() == jsonedit.Bool {
		text = v.String()
	}
	isNull := v.Kind() == jsonedit.Null
	switch wanted {
	case "string":
		if isNull || text != "" {
			return jsonedit.NewString(text)
		}
	case "number", "integer":
		number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if isNull || v.Kind() == jsonedit.Bool {
			number, err = map[bool]float64{true: 1}[v.IsTrue()], nil
		} else if strings.ContainsAny(text, "xXnN_") {
			return nil
		}
		if c.isLoose && wanted == "integer" {
			number = math.Trunc(number)
		}
		if err == nil && (wanted == "number" || number == math.Trunc(number)) {
			return jsonedit.NewNumber(number)
		}
	case "boolean":
		if c.isLoose {
			text = strings.ToLower(text)
		}
		if isDigit := (text == "0" || text == "1") && (c.isLoose || v.Kind() == jsonedit.Number); isNull || isDigit || text == "true" || text == "false" {
			return jsonedit.NewBool(text == "true" || text == "1")
		}
	case "array", "object":
		if parsed := new(jsonedit.Value); parsed.UnmarshalJSON([]byte(v.Text())) == nil && holds("type", jsonedit.NewString(wanted), parsed) {
			return parsed
		}
		if c.isLoose && wanted == "array" {
			return jsonedit.NewArray(v)
		}
	case "null":
		if !v.IsTruthy() {
			return jsonedit.NewNull()
		}
	}
	return nil
}
