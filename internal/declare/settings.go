package declare

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// A Conflict is a setting to which the manifest and the code give types that no value has both of.
type Conflict struct {
	Name string
	// Declared is the manifest's type, and Wanted the code's.
	Declared, Wanted *jsonedit.Value
}

// Conflicts returns the drift between schemas that adding to the manifest cannot mend.
func Conflicts(manifest *jsonedit.Value, loads []*registry.Loaded) []Conflict {
	c := collector{manifest: manifest}
	for _, loaded := range loads {
		if IsObserved(loaded) {
			c.settings(loaded)
		}
	}
	return c.conflicts
}

func (c *collector) settings(loaded *registry.Loaded) {
	c.compareSchemas(loaded.Schemas.Entry, loaded.Schemas.At, "", "configSchema")
	for id, channel := range loaded.Schemas.Channels.Members() {
		c.compareSchemas(channel.Get("schema"), loaded.Schemas.At, "channels."+id, "channelConfigs", id, "schema")
	}
}

func (c *collector) compareSchemas(code *jsonedit.Value, at diag.Position, name string, path ...string) {
	before := len(c.missing)
	comparison{c, at}.compare(code, name, path)
	if !slices.ContainsFunc(c.missing[before:], func(d Declaration) bool { return strings.Contains(d.Value.String(), `"$ref":`) }) {
		return
	}
	for _, keyword := range []string{"$defs", "definitions"} {
		for key, definition := range code.Get(keyword).Members() {
			if inner := slices.Concat(path, []string{keyword, key}); c.manifest.Get(inner...) == nil {
				c.add(Declaration{Topic: Definition, Name: key, Path: inner, Value: definition, At: at})
			}
		}
	}
}

type comparison struct {
	*collector
	at diag.Position
}

// compare walks a schema of the code beside the manifest's at path.
func (c comparison) compare(code *jsonedit.Value, name string, path []string) {
	declared := c.manifest.Get(path...)
	if code.Kind() != jsonedit.Object || declared.Kind() != jsonedit.Object {
		return
	}
	below := func(keys ...string) []string { return slices.Concat(path, keys) }
	child := func(key string) string { return strings.TrimPrefix(name+"."+key, ".") }
	if areDisjoint(types(declared), types(code)) {
		c.conflicts = append(c.conflicts, Conflict{name, declared.Get("type"), code.Get("type")})
		return
	}
	for _, choice := range code.Get("enum").Items() {
		if declared.Get("enum").Kind() == jsonedit.Array && !declared.Get("enum").Has(choice) {
			c.add(Declaration{Topic: Setting, Name: name + " = " + choice.String(), Path: below("enum"), Value: choice, Listed: true, Refused: true, At: c.at})
		}
	}
	for key, property := range code.Get("properties").Members() {
		if declared.Get("properties", key) != nil {
			c.compare(property, child(key), below("properties", key))
		} else if !mayDescribeElsewhere(declared) {
			strict := declared.Get("additionalProperties").IsFalse() || declared.Get("unevaluatedProperties").IsFalse() && declared.Get("additionalProperties") == nil
			c.add(Declaration{Topic: Setting, Name: child(key), Path: below("properties", key), Value: property, Refused: strict, At: c.at})
		}
	}
	c.compare(code.Get("items"), name+"[]", below("items"))
	c.compare(code.Get("additionalProperties"), child("*"), below("additionalProperties"))
}

// mayDescribeElsewhere reports whether a key that is not among a schema's properties may still be provided for.
func mayDescribeElsewhere(schema *jsonedit.Value) bool {
	has := func(keyword string) bool { return schema.Get(keyword) != nil }
	// Keys that only a branch describes are still additional ones.
	return has("patternProperties") ||
		!schema.Get("additionalProperties").IsFalse() && slices.ContainsFunc([]string{"$ref", "allOf", "anyOf", "oneOf", "if"}, has)
}

// types counts an integer as a number, since some values are both.
func types(schema *jsonedit.Value) (names []string) {
	for _, name := range append(schema.Get("type").Strings(), schema.Get("type").Text()) {
		if name != "" {
			names = append(names, strings.Replace(name, "integer", "number", 1))
		}
	}
	return names
}

func areDisjoint(a, b []string) bool {
	return len(a) > 0 && len(b) > 0 && !slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// Diagnostic reports the conflict at its place in the manifest.
func (c Conflict) Diagnostic(manifest *jsonedit.Document) *diag.Diagnostic {
	return diag.Errorf("config-type-drift", "the setting %s has type %s in the manifest and %s in the code, so OpenClaw refuses every value that the code accepts",
		cmp.Or(c.Name, "<root>"), c.Declared, c.Wanted).At(manifest.Position(c.Declared)).WithFix("Give it the same type in both.")
}
