package discover

import (
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// maxSettings ends the walk of a schema that refers to itself.
const maxSettings = 2000

// A Setting is a part of the config schema, by its dotted path.
type Setting struct {
	Path   string
	Schema *jsonedit.Value
}

// UndeclaredSecretInputs returns the settings that accept a SecretRef, and that configContracts.secretInputs does not list.
func (p *Plugin) UndeclaredSecretInputs() (found []Setting) {
	type part struct {
		path   []string
		schema *jsonedit.Value
	}
	declared, marks := column(p.declared.Get("configContracts", "secretInputs", "paths"), "path"), secretMarks{schema: p.ConfigSchema}
	parts := []part{{nil, p.ConfigSchema}}
	for i := 0; i < len(parts) && i < maxSettings; i++ {
		path, schemas := parts[i].path, marks.expand([]*jsonedit.Value{parts[i].schema})
		if len(path) > 0 && acceptsSecretRef(lastKey(path), schemas) {
			setting := Setting{strings.Join(path, "."), parts[i].schema}
			isListed := slices.ContainsFunc(declared, func(pattern string) bool { return matchesPath(pattern, path) })
			if !isListed && !slices.ContainsFunc(found, func(other Setting) bool { return other.Schema == setting.Schema }) {
				found = append(found, setting)
			}
			continue
		}
		add := func(key string, schema *jsonedit.Value) {
			if isObject(schema) {
				parts = append(parts, part{append(slices.Clip(path), key), schema})
			}
		}
		for _, schema := range schemas {
			for key, property := range schema.Get("properties").Members() {
				add(key, property)
			}
			add("*", schema.Get("additionalProperties"))
			add("*", schema.Get("items"))
		}
	}
	return found
}

// acceptsSecretRef holds for a text that may also be an object with a SecretRef's keys or, under a secret's name, with any.
func acceptsSecretRef(key string, schemas []*jsonedit.Value) bool {
	takesText, takesRef := false, false
	for _, schema := range schemas {
		types, properties := append(schema.Get("type").Strings(), schema.Get("type").Text()), schema.Get("properties")
		takesText = takesText || slices.Contains(types, "string")
		takesRef = takesRef || properties.Get("source") != nil && properties.Get("id") != nil ||
			slices.Contains(types, "object") && properties == nil && secretName().MatchString(key)
	}
	return takesText && takesRef
}
